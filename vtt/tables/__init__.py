"""The pages that links open, and who a link lets in."""
