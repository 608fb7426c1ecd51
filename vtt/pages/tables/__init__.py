"""The table, lobby and broadcast pages that a link opens."""
