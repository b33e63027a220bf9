"""The front ends that need only a terminal."""
