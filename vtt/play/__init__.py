"""What a campaign does: it keeps a roster and a lobby, puts fights on the table, and carries their results back."""
