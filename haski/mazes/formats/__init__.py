"""Maze files: one module to a format. `table` lists them, `reading` picks one, and `writing` says what is lost."""
