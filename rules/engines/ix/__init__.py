"""Ix: narrative dice, four living traits, and Service Marks in place of levels."""
