"""Each sector's battlefield (K14): its hexes, how they are first drawn, and its objectives."""
