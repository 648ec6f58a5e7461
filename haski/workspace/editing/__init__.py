"""Writing a program or a map: by keys, with completion, and by clicks on the palette."""
