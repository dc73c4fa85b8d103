"""Splitting a hoard."""
