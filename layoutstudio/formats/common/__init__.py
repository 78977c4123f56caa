"""What several formats share: a page's kit, scale and title, and layouts as plain shapes."""
