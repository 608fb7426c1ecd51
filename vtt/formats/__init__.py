"""One reader for each file format that GMs and players bring. Nothing here imports Django."""
