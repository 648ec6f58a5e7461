"""The maze lab: making, reading, solving and painting mazes. Everything here returns data, and draws nothing."""
