"""A run that can be played, stepped and stopped, and what it shows of the watched robot."""
