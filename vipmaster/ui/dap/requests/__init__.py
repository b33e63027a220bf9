"""A function for each request. It takes the adapter and the arguments, and returns the body."""
