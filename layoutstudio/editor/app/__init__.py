"""Launch, the window, the table of actions and the menus: what puts the other parts together."""
