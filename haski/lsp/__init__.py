"""Haski for other editors, through the Language Server Protocol. This only translates: the logic is below it."""
