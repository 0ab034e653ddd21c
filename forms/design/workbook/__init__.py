"""The campaign workbook. It is turned into the tables of a TOML file, and checked as one."""
