"""What each side sees and remembers."""
