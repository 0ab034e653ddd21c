"""From the bytes of a file or a mail to its text."""
