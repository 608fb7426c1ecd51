"""One reader for each format that GMs and players bring."""
