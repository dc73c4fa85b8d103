"""The GM's campaign tools: progress clocks, and the note for the next game session."""
