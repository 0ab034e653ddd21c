"""What a simulation found, in words, tables and pictures. `view` is of the campaign's opening."""
