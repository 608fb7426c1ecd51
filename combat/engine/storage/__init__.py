"""How a fight is stored, and how what an earlier release stored is read."""
