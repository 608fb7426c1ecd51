class BadInput(ValueError):
    """A file that cannot be used. The message names the file, the place and the cause."""
