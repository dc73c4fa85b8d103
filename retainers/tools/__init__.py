"""The public calculators, as pages and as JSON. They need no account and store nothing."""
