"""Drawing a world. Each change is written into the text of its map."""
