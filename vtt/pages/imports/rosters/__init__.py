"""The pages for rosters as spreadsheets."""
