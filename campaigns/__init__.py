"""Accounts, campaigns and their members, and the acts by which a campaign changes."""
