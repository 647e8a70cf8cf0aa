"""From crowns to stand figures."""
