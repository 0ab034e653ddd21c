"""What a page or a command shows of a campaign, gathered from the packages below."""
