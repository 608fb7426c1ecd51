"""The GM's pages, one module a tab."""
