"""Trains species classifiers."""
