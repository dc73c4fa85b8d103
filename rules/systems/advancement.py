# ruff: noqa: PLC0414
from rules.capabilities.advancement import Advancement as Advancement
