"""Campaign files, as TOML or as a workbook: reading, checking and writing them."""
