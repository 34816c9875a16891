"""`python -m nodule_pl`."""

import gc

if __name__ == "__main__":
    # Importing torch makes a million objects that never die. By default they are searched again and
    # again for cycles, and once more at exit.
    gc.set_threshold(100_000)
    from nodule_pl.cli.main import main

    try:
        main()
    finally:
        gc.freeze()
