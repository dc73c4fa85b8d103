"""The site: its settings, root URLs, templates and the `retinue` command."""
