"""What happens round the training steps: a progress bar, and a record that allows resuming."""

from math import inf
from pathlib import Path
from typing import Any, cast

from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from torch import Tensor

from nodule_pl.console import console, progress_bar
from nodule_pl.storage import FORMAT_VERSION, atomic
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.quiet import quieten_libraries


class StepProgress(Callback):
    """One bar for the whole of training."""

    def __init__(self, description: str) -> None:
        self.description, self.quiet = description, console.quiet

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Unpickling is the first that we see of a DDP process, which starts out noisy."""
        quieten_libraries()
        vars(self).update(state)

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        console.quiet = self.quiet
        self.bar = progress_bar()
        self.bar.disable |= not trainer.is_global_zero
        steps = trainer.estimated_stepping_batches
        total = None if steps == inf else steps
        self.task = self.bar.add_task(self.description, total=total, completed=trainer.global_step)
        self.bar.start()

    def on_train_batch_end(self, trainer: Trainer, *_: Any) -> None:
        self.bar.update(self.task, completed=trainer.global_step)

    def on_train_end(self, *_: Any) -> None:
        self.bar.stop()

    def on_exception(self, *_: Any) -> None:
        if hasattr(self, "bar"):
            self.bar.stop()


class EpochRecord(Checkpoint):
    """After each epoch, saves the latest state, the best weights and the history as one file.

    Being one file, replaced atomically, they always agree with each other after a kill.
    Of epochs with equal scores, the latest counts as the best.
    """

    def __init__(self, path: Path, patience: int | None) -> None:
        self.path, self.patience = path, patience
        self.history: list[dict[str, float]] = []
        self.best_score = -inf
        self.best_epoch = 0
        self.best_weights: dict[str, Tensor] = {}

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        if trainer.logger:
            for epoch in self.history:  # A resumed run's curves start from the first epoch.
                trainer.logger.log_metrics(epoch, step=int(epoch["epoch"]))
        self._stop_if_stalled(trainer)

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        classifier = cast(MultiLabelClassifier, module)
        epoch = trainer.current_epoch + 1
        self.history.append({"epoch": epoch, **classifier.epoch_metrics})
        score = classifier.epoch_score()
        if score >= self.best_score:
            self.best_score, self.best_epoch = score, epoch
            weights = classifier.network.state_dict()
            self.best_weights = {name: value.cpu().clone() for name, value in weights.items()}
        self._stop_if_stalled(trainer)
        if trainer.is_global_zero:
            with atomic(self.path) as draft:
                trainer.save_checkpoint(draft)
        else:
            trainer.save_checkpoint(self.path)  # Writes nothing, but the ranks must meet in it.

    def _stop_if_stalled(self, trainer: Trainer) -> None:
        epochs = len(self.history)
        # Lightning remembers an earlier request, and would obey it though scores have since risen.
        may_stop = epochs >= (trainer.min_epochs or 0)
        if self.patience and may_stop and epochs - self.best_epoch >= self.patience:
            trainer.should_stop = True

    def on_save_checkpoint(self, _: Trainer, __: LightningModule, saved: dict[str, Any]) -> None:
        saved["format_version"] = FORMAT_VERSION

    def state_dict(self) -> dict[str, Any]:
        saved = ["history", "best_score", "best_epoch", "best_weights"]
        return {name: getattr(self, name) for name in saved}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
