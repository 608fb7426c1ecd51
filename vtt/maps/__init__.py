"""A campaign's maps, their editor, and the pictures that its people upload."""
