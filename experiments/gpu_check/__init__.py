"""`make gpu-check`: what the product does on a GPU, beside what it does on the CPU."""
