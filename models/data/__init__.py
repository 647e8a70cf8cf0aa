"""Labelled scenes and the training samples drawn from them."""
