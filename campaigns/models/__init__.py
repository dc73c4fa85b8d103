from campaigns.models.accounts import Receipt, SignInLink, User
from campaigns.models.campaign import Campaign, Membership, Sighting
from campaigns.models.chores import Chore
from campaigns.models.clocks import Clock, Preparation
from campaigns.models.jobs import Job, JobChunk
from campaigns.models.join_requests import JoinRequest
from campaigns.models.journal import Act, Roll
from campaigns.models.places import Mark, Place
from campaigns.models.rows import GameRow, Record, Tracked
from campaigns.models.tokens import Token
from campaigns.models.write_guard import DirectWriteError, direct_writes

__all__ = [
    "Act",
    "Campaign",
    "Chore",
    "Clock",
    "DirectWriteError",
    "GameRow",
    "Job",
    "JobChunk",
    "JoinRequest",
    "Mark",
    "Membership",
    "Place",
    "Preparation",
    "Receipt",
    "Record",
    "Roll",
    "Sighting",
    "SignInLink",
    "Token",
    "Tracked",
    "User",
    "direct_writes",
]
