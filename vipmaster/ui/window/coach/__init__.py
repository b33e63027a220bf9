"""The coach's part of the window: reasons, the panel of candidates, and its three pages."""
