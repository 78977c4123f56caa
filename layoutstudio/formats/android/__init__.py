"""Android view hierarchies: Rico and uiautomator."""
