"""The words and grammar of English reports."""
