"""Long work, kept away from live tables: a row for each job, run in a child process of any server."""
