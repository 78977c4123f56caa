"""Every command, once. Menus, shortcuts, buttons, the command palette and the shortcut sheet are made from these rows.

Each menu is a function that takes only the objects that its commands act on.
"""
