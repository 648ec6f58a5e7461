"""An algorithm's work as a film: its events, how the maze looks after each, and the words that explain it."""
