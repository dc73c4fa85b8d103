"""Companies, in a game that has them: their board, and the orders that players may give."""
