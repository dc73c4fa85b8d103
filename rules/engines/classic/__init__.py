"""The engine for 2d6 games. Each game is a data file in `rules/games`."""
