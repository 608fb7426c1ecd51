"""What changes a fight: events and their listeners, choices, effects and lasting effects."""
