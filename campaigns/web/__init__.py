"""What every page of a campaign shares: access, forms, replies and the live check."""
