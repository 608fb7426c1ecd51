"""What people draw on a map."""
