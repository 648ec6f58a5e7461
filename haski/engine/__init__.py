"""The one stepping engine that the terminal, the window and the grader share."""
