"""What the rules propose and the GM decides."""
