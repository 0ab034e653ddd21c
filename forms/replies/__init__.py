"""A mail as a reply to Konrad: what its headers say, and what its sender's own words ask for."""
