"""The forms for retainers and employers. Each leads to one action."""
