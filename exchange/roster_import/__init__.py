"""Importing a roster: a file becomes text, the text a table, and the table recruits."""
