"""What units do with locks, secret doors and props."""
