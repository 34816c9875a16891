"""The LightningModule that the text and image classifiers share."""

from abc import abstractmethod
from math import inf, isnan, nan

import pandas as pd
import torch
from pytorch_lightning import LightningModule
from pytorch_lightning.utilities.types import OptimizerLRScheduler
from torch import Tensor, nn

from nodule_pl.errors import InputError
from nodule_pl.training.batches import Batch
from nodule_pl.training.losses import BootstrappingLoss
from nodule_pl.training.sampler import derive_seed
from nodule_pl.training.settings import OptimiserSettings

MIN_SCHEDULE_STEPS = 10
# Before this share of one cycle, the rate is so high that a good epoch is mostly luck.
SETTLED_SHARE = 0.75


class MultiLabelClassifier(LightningModule):
    """Trains `network` on partial labels. Subclasses feed it a batch, and judge an epoch."""

    # The validation metric that chooses the epoch to keep, and whether more is better.
    monitor = "val/loss"
    maximise = False

    def __init__(
        self,
        network: nn.Module,
        names: list[str],
        optimiser: OptimiserSettings,
        *,
        seed: int,
        loss: nn.Module | None = None,
    ) -> None:
        super().__init__()
        self.network, self.names, self.optimiser = network, names, optimiser
        self.seed, self.criterion = seed, loss or BootstrappingLoss()
        self.epoch_metrics: dict[str, float] = {}
        self._training_losses: list[Tensor] = []
        self._validation: list[tuple[Tensor, Tensor, Tensor]] = []

    @abstractmethod
    def validation_metrics(self, scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
        """Metrics over the whole of `val`. Truth is NaN where it is unknown."""

    def loss(self, logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        return self.criterion(logits, targets, weights)

    def on_train_epoch_start(self) -> None:
        torch.manual_seed(derive_seed(self.seed, self.current_epoch, self.global_rank))
        self.epoch_metrics, self._training_losses = {}, []

    def training_step(self, batch: Batch) -> Tensor:
        loss = self.loss(self(batch), batch["target"], batch["weight"])
        if not loss.isfinite():
            raise InputError(
                f"The loss became {loss.item()} in epoch {self.current_epoch + 1}. "
                "Lower the learning rate, or set trainer.precision=32-true."
            )
        self._training_losses.append(loss.detach())
        return loss

    def validation_step(self, batch: Batch) -> None:
        self._validation.append((self(batch).float(), batch["target"], batch["weight"]))

    def on_validation_epoch_end(self) -> None:
        logits, targets, weights = map(torch.cat, zip(*self._validation, strict=True))
        self._validation = []
        scores = pd.DataFrame(logits.cpu().double().sigmoid().numpy(), columns=self.names)
        truth = pd.DataFrame(targets.cpu().numpy(), columns=self.names)
        loss = self.loss(logits, targets, weights)
        self.epoch_metrics = {"val/loss": loss.item(), **self.validation_metrics(scores, truth)}
        self._log_by_epoch(self.epoch_metrics)

    def on_train_epoch_end(self) -> None:
        self.epoch_metrics["train/loss"] = torch.stack(self._training_losses).mean().item()
        self._log_by_epoch({"train/loss": self.epoch_metrics["train/loss"]})

    def _log_by_epoch(self, metrics: dict[str, float]) -> None:
        """Lightning takes `step` for the x-axis. Epochs count from 1, as in `history.csv`."""
        place = dict.fromkeys(["epoch", "step"], self.current_epoch + 1.0)
        self.log_dict(metrics | place, sync_dist=True)

    def epoch_score(self) -> float:
        """How good the epoch that just ended is: more is better, and -inf is not a candidate."""
        score = self.epoch_metrics.get(self.monitor, nan)
        progress = self.global_step / self.trainer.estimated_stepping_batches
        if isnan(score) or (self.optimiser.schedule == "one_cycle" and progress < SETTLED_SHARE):
            return -inf
        return score if self.maximise else -score

    def configure_optimizers(self) -> OptimizerLRScheduler:
        settings = self.optimiser
        trainable = [parameter for parameter in self.parameters() if parameter.requires_grad]
        # Under mixed precision, Lightning cannot clip the gradients of a fused optimiser.
        fused = not self.trainer.gradient_clip_val
        adam = torch.optim.AdamW(
            trainable, settings.learning_rate, weight_decay=settings.weight_decay, fused=fused
        )
        if settings.schedule == "constant":
            return adam
        steps = max(int(self.trainer.estimated_stepping_batches), MIN_SCHEDULE_STEPS)
        cycle = torch.optim.lr_scheduler.OneCycleLR(adam, settings.learning_rate, steps)
        return {"optimizer": adam, "lr_scheduler": {"scheduler": cycle, "interval": "step"}}
