"""Uploads, the jobs that read them, and storing what the readers found in a campaign."""
