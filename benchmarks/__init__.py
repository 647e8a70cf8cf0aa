"""Measurements of accuracy, speed and memory. Run them through make."""
