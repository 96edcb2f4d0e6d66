"""What a work is: its identity, names and dates, references to it, and a paper's own versions."""
