"""What the teacher's files hold, whichever platform has made them."""
