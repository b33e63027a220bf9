"""The RCA COSMAC VIP."""
