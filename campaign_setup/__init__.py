"""Starting a campaign, and its settings."""
