"""An attack, from its declaration to its hits and misses.

`action` checks and pays for it, `targeting` finds whom it reaches, `modifiers` and `cover` feed `odds`,
`roll` rolls the dice, and `hit_location` places each hit. The `damage` package takes over from there.
"""
