"""What this game adds to abilities: its words and arithmetic, and the reading of older data."""
