"""Rosters as spreadsheets, for any game: the columns come from the type of its sheet."""
