"""The pygame window and the terminal player, with their skins, texts and settings."""
