"""What it takes to run the site: the web server, its files, its logs and its backups."""
