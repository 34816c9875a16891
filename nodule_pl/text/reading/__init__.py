"""Reading a report by rules: which words are about which lesion, and what they state."""
