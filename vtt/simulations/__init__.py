"""Simulating an encounter as a job. Its results are kept for as long as the job is."""
