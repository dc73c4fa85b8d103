"""The blocks of a classic game's file. `ClassicBook` is the whole of it."""
