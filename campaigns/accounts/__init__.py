"""Making an account, and signing in by link."""
