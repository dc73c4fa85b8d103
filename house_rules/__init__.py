"""The Rules page, and a campaign's own changes to them."""
