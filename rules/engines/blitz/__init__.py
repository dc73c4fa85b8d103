"""Blitz Eternal: Companies, Bond and the Pool."""
