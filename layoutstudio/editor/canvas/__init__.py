"""The canvas widget, and what it paints."""
