"""What the editor in the browser needs from the rules: its form, patterns to start from, and a trial."""
