"""What the table shows of a unit: its card, its offers and its overlays."""
