"""Who may see what: the role that a link gives, the pages that a visitor may open, and spectators' delays."""
