"""The science. No Qt, no QGIS, no torch."""
