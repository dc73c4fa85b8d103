"""The rules of the games, as plain Python with no database and no Django."""
