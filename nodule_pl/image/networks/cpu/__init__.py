"""Faster ways to convolve on a CPU, with the same results."""
