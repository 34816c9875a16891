"""The words and grammar of Japanese reports."""
