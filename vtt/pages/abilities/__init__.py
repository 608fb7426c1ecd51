"""The ability editor's data, and the campaign's library of abilities."""
