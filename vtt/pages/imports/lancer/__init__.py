"""The pages on which a player uploads a pilot and a GM builds NPCs."""
