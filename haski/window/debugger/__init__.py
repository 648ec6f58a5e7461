"""A run that can be played, stepped and stopped, and the panels that explain it."""
