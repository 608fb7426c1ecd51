"""Pure questions about a scene: who has which abilities, what applies now, and what can be paid for."""
