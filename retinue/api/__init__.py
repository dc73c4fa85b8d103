"""The API. A write fills in the very form that a page would, so it has the same rules."""
