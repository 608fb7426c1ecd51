"""The links by which spectators watch a campaign's table."""
