"""What a turn allows, and the actions other than attacking and moving."""
