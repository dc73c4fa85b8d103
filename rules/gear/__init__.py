"""A game's price list and its rules for loads, which any engine can use."""
