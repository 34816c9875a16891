"""Train a lung-nodule CT classifier from radiology reports."""

__version__ = "0.3.0"
# Caches and runs are keyed on this, and not on the release: raise it when their results change.
REVISION = 1
