"""Detectors: each knows its own loss and how to list its crowns."""
