"""Train a lung-nodule CT classifier from radiology reports."""

# Cached patches, text models and runs are keyed on this: raise it when their results change.
__version__ = "0.2.1"
