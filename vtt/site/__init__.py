"""What it takes to run the site: its folders, environment, database, static files, logs and backups."""
