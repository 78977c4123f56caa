"""HTML and CSS: a wireframe in one file, made of real elements. It loads nothing and has no script."""
