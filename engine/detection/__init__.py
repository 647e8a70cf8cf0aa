"""From imagery to crowns."""
