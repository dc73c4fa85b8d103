"""The journal of acts, with undo."""
