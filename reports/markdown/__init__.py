"""People's Markdown: reading it, and writing it out again for a page, a forum or paper."""
