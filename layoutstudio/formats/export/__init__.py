"""Formats that are only written: HTML, PDF and PNG."""
