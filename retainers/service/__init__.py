"""Employers and retainers coming, changing and going."""
