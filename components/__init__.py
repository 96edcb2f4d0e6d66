"""Widgets that draw records and report events."""
