"""What the games say. Plain values in and out: no database and no Django."""
