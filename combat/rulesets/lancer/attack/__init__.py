"""An attack, from its declaration to its hits and misses.

`action` checks and pays for it, `targeting` finds whom it reaches, `modifiers` and `cover` feed `odds`,
`roll` and `damage_roll` roll the dice, and `hit` queues what follows. The `damage` package takes over from there.
"""
