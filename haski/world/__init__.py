"""The world, and maps: the text that describes one."""
