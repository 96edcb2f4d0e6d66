"""What all pages about the open paper share: its header, marks and controls."""
