"""Tools for developers. Run them through make."""
