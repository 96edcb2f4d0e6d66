"""How a year is written in a reference or a citation."""

YEAR = r"(?:1[6-9]|20)\d\d"
