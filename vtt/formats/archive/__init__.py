"""A whole campaign as one zip: a manifest, a file of JSON lines for each kind of row, and the pictures."""
