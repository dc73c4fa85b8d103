"""The GM's pages about who serves: the roster, a retainer's sheet, and those who have left."""
