"""How the shipped models are made: a teacher learns from labels, and they learn from it."""
