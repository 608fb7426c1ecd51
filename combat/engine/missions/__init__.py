"""Playing a mission: its progress, scores and verdict, and the commands that set it up."""
