"""Programs: from text to a syntax tree to a checked program."""
