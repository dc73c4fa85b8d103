"""House rules: a game's tables as a GM reads and types them."""
