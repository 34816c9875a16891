"""A crash at a known moment."""

import os

from pytorch_lightning import Callback

WHOLE_EPOCHS = 2


class Crash(Callback):
    """Ends the process in the middle of an epoch, with no tidying up, unless it has resumed."""

    def on_train_batch_end(self, trainer, *_):
        if trainer.ckpt_path is None and trainer.current_epoch == WHOLE_EPOCHS:
            os._exit(1)
