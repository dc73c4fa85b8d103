"""Rows made ready for pages, print and the API. Nothing here writes."""
