from rules.capabilities.companies import *  # noqa: F403
