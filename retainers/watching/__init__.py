"""A read-only link to one retinue, for a player who wants no account."""
