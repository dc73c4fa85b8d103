"""Places, candidates and offers."""
