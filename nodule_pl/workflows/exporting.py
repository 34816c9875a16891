"""`export=` of `task=predict`: what is checked before the work, and what is said after it."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.position_columns import FILES
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import listed
from nodule_pl.scans.image_files import image_stem
from nodule_pl.workflows.export import Exporter


def folder_for(output: Path) -> Path:
    return output.with_name(f"{output.stem}_export")


def check_folder(config: Config, output: Path) -> None:
    if config.export and (folder := folder_for(output)).is_file():
        raise InputError(f"The exports need the folder {folder}, which is a file. Move it away.")


def check_table(config: Config, nodules: pd.DataFrame) -> None:
    """For the rows of `read_nodules`."""
    images = map(Path, nodules["image"].unique())
    check_formats(config, {image: image.is_dir() or not image_stem(image) for image in images})
    if config.output:
        folder = folder_for(config.output).resolve()
        marks = nodules.filter([*FILES]).to_numpy().ravel()
        if any(Path(file).parent == folder for file in marks):
            raise InputError(
                f"The table's positions are in {folder}, which this command would empty. "
                "Name another output."
            )


def check_formats(config: Config, is_dicom: dict[Path, bool]) -> None:
    others = [image for image, answer in is_dicom.items() if not answer]
    if "dicom" not in config.export or not others:
        return
    if len(others) == len(is_dicom):
        raise InputError(
            f"{others[0]} is not DICOM, so it has no study for a SEG and an SR to refer to. "
            "Give the scan as DICOM, or use 'export=[slicer]'."
        )
    say(f"Not DICOM, and so without a SEG or an SR: {listed([image.name for image in others])}.")


def cleared_exporter(config: Config, output: Path, notes: list[str]) -> Exporter:
    exporter = Exporter(
        folder_for(output), config.export, config.outputs, notes, config.label_set.in_lung
    )
    if kept := exporter.clear():
        say(
            f"Kept in {exporter.folder}, although they are not of this run, since they were "
            f"changed or are not ours: {listed([file.name for file in kept])}."
        )
    return exporter


def summary(exporter: Exporter) -> list[str]:
    if not exporter.written:
        return ["Nothing was exported."]
    lines = [f"Exported {counted(len(exporter.written), 'file')}: {exporter.folder}"]
    if exporter.not_outlined:
        lines.append(f"With no outline, and so in the SR alone: {listed(exporter.not_outlined)}.")
    return lines
