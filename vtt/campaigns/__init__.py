"""The models of a campaign: who sits at its table, and what the GM keeps for it."""
