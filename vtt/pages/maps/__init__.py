"""The Maps tab, the map editor's page, and uploaded pictures."""
