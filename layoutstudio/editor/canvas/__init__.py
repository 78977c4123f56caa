"""The canvas: the widget that takes the pointer and the keys, and all that it paints."""
