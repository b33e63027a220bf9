"""The user's settings, skins, texts, key bindings and folders."""
