"""Checks, shifts and the history of a score."""
