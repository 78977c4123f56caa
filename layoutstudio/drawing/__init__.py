"""The one renderer, for the canvas, thumbnails and exports. It draws on any `Surface`, and knows nothing of Qt."""
