"""The pointer tools and their gestures, fed with plain events. No Qt."""
