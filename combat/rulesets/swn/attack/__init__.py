"""An attack, from its declaration to its hits and misses.

`action` checks and pays for it, `targeting` finds whom it reaches, `modifiers` and `cover` feed `odds`,
and `roll` rolls the dice. The `damage` package takes over from there.
"""
