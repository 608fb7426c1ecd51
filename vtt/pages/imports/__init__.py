"""The Import tab, and the pages that download a campaign's files."""
