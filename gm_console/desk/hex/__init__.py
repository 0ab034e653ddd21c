"""The desk of hex games. A player turn stands where a campaign has a day."""
