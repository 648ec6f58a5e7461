"""What is written from a task or a verdict: copies to hand out, new tasks, and results for other systems."""
