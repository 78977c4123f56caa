"""What each kind of element does with its words, icon and options, and how much room it needs."""
