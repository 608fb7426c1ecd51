"""A campaign's maps, and the pictures that its people upload."""
