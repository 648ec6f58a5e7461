"""The folder of results. A run replaces all of an earlier run's files, at once, and nothing else."""
