"""`python -m nodule_pl`."""

from nodule_pl.tasks.cli import main

if __name__ == "__main__":
    main()
