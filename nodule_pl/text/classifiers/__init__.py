"""The paper's four classifiers, each from a paragraph to 16 scores."""
