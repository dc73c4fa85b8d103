# ruff: noqa: PLC0414
from rules.capabilities.hiring import ClockRule as ClockRule
from rules.capabilities.recruiting import Applicant as Applicant
from rules.capabilities.recruiting import Built as Built
from rules.capabilities.recruiting import Source as Source
from rules.capabilities.recruiting import Troop as Troop
from rules.capabilities.sheets import Profile as Profile
from rules.system import Event as Event
from rules.system import GameBook as GameBook
from rules.system import Switch as Switch
from rules.system import System as System
