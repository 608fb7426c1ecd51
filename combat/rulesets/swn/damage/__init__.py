"""Damage, in order: `calculation` works out what gets through, `taking` applies it, and `defeat` follows."""
