"""Writing a campaign's rows to an archive, and making a new campaign from one."""
