"""The accounts of GMs. Players need none."""
