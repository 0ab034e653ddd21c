"""Lists the real places on a campaign's map, from GeoNames, as lines for its file."""
