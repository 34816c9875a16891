"""`make bench`: our training and prediction beside the plain version, and where a step's time goes.

Arguments are settings, such as `data.root=COHORT` or `trainer.precision=32-true`.
"""

import platform
import re
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import pandas as pd
import torch
from torch.utils.data import default_collate
from torch.utils.flop_counter import FlopCounterMode

from experiments.common import config_for
from experiments.plain import PlainNetwork, PlainPatches
from nodule_pl.console import print_table, say, showing, track
from nodule_pl.image.networks.building import build_network, image_logits
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.parallel import default_threads
from nodule_pl.storage import write_record
from nodule_pl.training.batches import Rows
from nodule_pl.training.hardware import BF16, choose_hardware, prepare_process
from nodule_pl.training.losses import bootstrapping_loss
from nodule_pl.training.targets import Targets
from nodule_pl.workflows.cohorts import open_cohort

# Name: (settings, batch size, timed rounds). At full size the batch is cut to keep this short.
CASES = {
    "32": (["recipe=paper", "image.patch.shape=[32,32,32]"], 16, 9),
    "full": (["recipe=paper"], 4, 5),
    "compact": ([], 32, 25),
}
NODULES = 64


class Contender:
    """Takes steps from rows to weights: loading, augmentation, network, loss and optimiser."""

    def __init__(self, network, training_batch, scoring_batch, *, bf16, fused, threads):
        self.network, self.bf16, self.threads = network, bf16, threads
        self.training_batch, self.scoring_batch = training_batch, scoring_batch
        self.adam = torch.optim.AdamW(network.parameters(), 1e-4, fused=fused)

    def train(self, rows):
        torch.set_num_threads(self.threads)
        batch = self.training_batch(rows)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bf16):
            logits = image_logits(self.network.train(), batch)
        self.adam.zero_grad()
        bootstrapping_loss(logits, batch["target"], batch["weight"], beta=0.8).backward()
        self.adam.step()

    @torch.inference_mode()
    def predict(self, rows):
        image_logits(self.network.eval(), self.scoring_batch(rows))


def contenders(config, cohort):
    settings, nodules = config.image, cohort.split("test")[:NODULES]
    nodules = with_patches(nodules, settings.patch, config.cache_dir)
    pipeline, network = (
        image_pipeline(settings, settings.augmentation),
        build_network(settings, IMAGE_CLASSES),
    )
    rows = Rows(nodules, pipeline.load, Targets.certain(nodules[IMAGE_CLASSES]))
    bf16 = choose_hardware(config.trainer | {"accelerator": "cpu"}).precision == BF16

    def batch_from(source, collate, finish, chosen):
        return finish(collate([source[row % len(source)] for row in chosen]))

    plain_batches = (
        partial(batch_from, PlainPatches(rows, settings, augment=augment), default_collate, dict)
        for augment in (True, False)
    )
    our_batches = (
        partial(batch_from, rows, pipeline.collate, each)
        for each in (pipeline.training, pipeline.evaluation)
    )
    threads = config.threads or default_threads()
    return {
        "plain": Contender(
            PlainNetwork(network), *plain_batches, bf16=False, fused=False, threads=threads
        ),
        "ours": Contender(
            network, *our_batches, bf16=bf16, fused=True, threads=config.torch_threads or threads
        ),
    }


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(name, pair, batch_size, rounds):
    """Interleaved after a warm-up, since one timing on a shared machine can be off twofold."""
    results, starts = {f"bf16_{name}": pair["ours"].bf16}, count(0, batch_size)
    for job in ("train", "predict"):
        torch.set_num_threads(pair["plain"].threads)
        times = {who: [] for who in pair}
        for _ in track(range(rounds + 1), f"{name}: {job}", rounds + 1):
            rows = range(start := next(starts), start + batch_size)
            for who, contender in pair.items():
                times[who].append(seconds(partial(getattr(contender, job), rows)))
        ratios = [plain / ours for plain, ours in zip(times["plain"], times["ours"], strict=True)]
        results[f"{job}_speedup_{name}"] = median(ratios[1:])
        for who, contender in pair.items():
            results[f"{job}_per_second_{name}_{who}"] = batch_size / median(times[who][1:])
            if job == "train":
                with FlopCounterMode(display=False) as counter:
                    contender.train(rows)
                gflops = counter.get_total_flops() / times[who][-1] / 1e9
                results[f"train_gflops_{name}_{who}"] = gflops
    return results


def matmul_gflops(dtype):
    matrix = torch.randn(2048, 2048, dtype=dtype)
    return 2 * 2048**3 / min(seconds(lambda: matrix @ matrix) for _ in range(8)) / 1e9


def step_profile(name, contender, batch_size):
    """The shares of a training step that go to its batch, and to convolutions and products."""
    torch.set_num_threads(contender.threads)
    rows = range(batch_size)
    batch = median(seconds(partial(contender.training_batch, rows)) for _ in range(3))
    step = median(seconds(partial(contender.train, rows)) for _ in range(3))
    with torch.profiler.profile() as profile:
        contender.train(rows)
    events = profile.key_averages()
    arithmetic = sum(one.self_cpu_time_total for one in events if re.search("conv|mm$", one.key))
    return {
        f"batch_share_{name}": batch / step,
        f"convolution_share_{name}": arithmetic / 1e6 / step,
    }


def main(overrides):
    config = config_for(*overrides)
    prepare_process(config.threads)
    cohort = open_cohort(config)
    results = {
        "machine": f"{platform.machine()} {torch.backends.cpu.get_cpu_capability()}",
        "threads": torch.get_num_threads(),
        "cohort": cohort.name,
        "matmul_gflops": matmul_gflops(torch.float32),
    }
    for name, (settings, batch_size, rounds) in CASES.items():
        pair = contenders(config_for(*settings, *overrides), cohort)
        results |= race(name, pair, batch_size, rounds)
        results |= step_profile(name, pair["ours"], batch_size)
    torch.set_num_threads(results["threads"])
    if results["bf16_full"]:
        results["matmul_gflops_bf16"] = matmul_gflops(torch.bfloat16)
    write_record(path := Path(config.output_dir, "bench.json"), results)

    figures = {
        "train, nodules/s": "train_per_second_{}_{}",
        "predict, nodules/s": "predict_per_second_{}_{}",
        "train, GFLOP/s": "train_gflops_{}_{}",
    }
    rows = [
        {
            "case": name,
            **{
                f"{job} speed-up": f"{results[f'{job}_speedup_{name}']:.2f}×"
                for job in ("train", "predict")
            },
            **{
                heading: " → ".join(
                    f"{results[key.format(name, who)]:.3g}" for who in ("plain", "ours")
                )
                for heading, key in figures.items()
            },
            **{part: f"{results[f'{part}_share_{name}']:.0%}" for part in ("batch", "convolution")},
        }
        for name in CASES
    ]
    print_table("plain → ours", pd.DataFrame(rows))
    say(f"{results['machine']}: fp32 matrix multiply {results['matmul_gflops']:.0f} GFLOP/s.")
    say(f"Written to {path}")


if __name__ == "__main__":
    with showing():
        main(sys.argv[1:])
