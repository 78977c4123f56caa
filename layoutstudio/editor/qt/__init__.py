"""What all widgets share: the theme, small controls, and painting layouts with Qt."""
