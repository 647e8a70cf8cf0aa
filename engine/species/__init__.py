"""Species maps, and the species of crowns."""
