"""Reading people as adventures print them: stat blocks, and lists of names."""
