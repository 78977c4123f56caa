"""Diagram editors: draw.io and Excalidraw."""
