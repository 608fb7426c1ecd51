"""A definition read back as plain sentences."""
