"""A campaign's parts for use elsewhere: as CSV, on paper, and as Markdown."""
