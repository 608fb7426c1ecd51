"""Changes to a sheet, as they pass between a campaign's roster and its fights."""
