"""nodule_pl from Python. docs/api.md describes it.

These call what the command line calls. They print only with `verbose=True`, and leave the
process's threads, random state, logging and warnings as they were.
"""
