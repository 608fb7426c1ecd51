"""Looking back at a fight: the replay, its recap and log, and forks from it."""
