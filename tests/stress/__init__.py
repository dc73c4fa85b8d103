"""Long runs, kept out of `make test`. `make stress` runs them, and needs PostgreSQL."""
