"""One module for each command of `hexfront`, with `configure(parser)` and `run(options)`."""
