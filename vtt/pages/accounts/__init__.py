"""The pages for making an account and signing in."""
