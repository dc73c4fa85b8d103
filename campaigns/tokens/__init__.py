"""Personal tokens for the API. Each acts as one member, in one campaign."""
