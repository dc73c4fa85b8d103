"""One action for several retainers, who are ticked on the roster."""
