"""The pointer tools, one a file, and their gestures. They are fed plain events and know nothing of Qt."""
