"""`make bench`: speed as multiples of the least that a signed-in Django request costs."""
