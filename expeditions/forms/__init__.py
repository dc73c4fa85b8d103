"""The forms for setting out and settling."""
