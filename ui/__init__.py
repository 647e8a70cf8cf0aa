"""The dock, the icons and the layer styles."""
