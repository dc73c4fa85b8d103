"""The parts of a `System`. Each is an interface that an engine fills in for its games."""
