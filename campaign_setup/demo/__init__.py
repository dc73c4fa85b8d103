"""The sample campaign, played through the same actions that the pages call."""
