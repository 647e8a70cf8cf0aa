"""The one way in and out for rasters."""
