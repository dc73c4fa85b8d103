"""Retainers who are counted by the head: troops, casualties and reinforcements."""
