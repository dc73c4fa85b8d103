"""Posting what the players can see to Discord."""
