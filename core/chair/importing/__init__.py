"""Reads reviews from the files of reviewing systems and spreadsheets."""
