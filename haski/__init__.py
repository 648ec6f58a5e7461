"""Learn programming by steering robots."""
