"""A party as a spreadsheet: a header, and a row for each creature."""
