"""Maze files: one module to a format. `reading` recognises which one a file holds, and `writing` says what is lost."""
