"""An expedition under way, made ready for its page."""
