"""The one way in and out for vector layers."""
