"""The sheet: what it holds, how it is read, and what a GM can copy into it."""
