"""The public calculators as pages. They need no account and store nothing."""
