"""Builds a hex map from open geodata, a recipe and a file of corrections.

Every map made here is a reconstruction, not a copy of a printed Europa map. Coasts and lakes come
from GSHHG, borders and rivers from Natural Earth, towns from GeoNames, and heights, where a recipe
asks for them, from NOAA's ETOPO5.
"""
