"""What the teacher and the students get to read."""
