"""The teacher's side of the class."""
