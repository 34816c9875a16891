"""All that judges pixels: lungs, the three networks, searching, outlining and measuring."""
