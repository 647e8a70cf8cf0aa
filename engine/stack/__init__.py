"""Any rasters on one grid, with named bands."""
