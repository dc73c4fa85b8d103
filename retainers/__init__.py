"""Employers and their retainers. Each feature has its own actions, forms, views and URLs."""
