"""The moves that a game declares for its retainers. See `rules/moves.py`."""
