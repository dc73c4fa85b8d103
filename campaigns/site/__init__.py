"""Pages about the site and not a game: the operator's, and each user's own account."""
