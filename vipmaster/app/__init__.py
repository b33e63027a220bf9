"""Runs games in real time for any front end. It knows neither pygame nor the terminal."""
