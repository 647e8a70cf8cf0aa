"""Forest structural zones, and the tree tops in them."""
