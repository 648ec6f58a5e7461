"""The things of a story, as plain shapes. Nothing here knows pygame, so a page can draw them too."""
