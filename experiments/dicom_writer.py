"""Writing synthetic CT as DICOM, for the tests and the benchmark."""

import gdcm
import numpy as np
from pydicom import Dataset, FileMetaDataset
from pydicom.uid import CTImageStorage, EnhancedCTImageStorage, ExplicitVRLittleEndian, generate_uid

AXIAL = np.eye(3)[:2]
COMPRESSIONS = {
    "jpeg": gdcm.TransferSyntax.JPEGLosslessProcess14_1,
    "jpeg2000": gdcm.TransferSyntax.JPEG2000Lossless,
}


def write_series(
    folder, hu, origins, *, cosines=AXIAL, spacing=(1, 1), kind="plain", uid="1.2.3", **tags
):
    """`spacing` is between columns and between rows. Each slice gets an intercept of its own.

    `kind` is plain, jpeg, jpeg2000 or enhanced. File names say nothing of the slices' order.
    """
    folder.mkdir(parents=True, exist_ok=True)
    intercepts = [-1024 - 7 * (number % 3) for number in range(len(hu))]
    stored = (np.round(hu) - np.reshape(intercepts, (-1, 1, 1))).astype(np.int16)
    plane = (
        {"ImageOrientationPatient": _decimals(cosines)},
        {"PixelSpacing": _decimals(spacing[::-1])},
    )
    frames = [
        (
            {"ImagePositionPatient": _decimals(origin)},
            {"RescaleIntercept": intercept, "RescaleSlope": 1},
        )
        for origin, intercept in zip(origins, intercepts, strict=True)
    ]
    if kind == "enhanced":
        groups = {
            "SharedFunctionalGroupsSequence": [
                _groups(PlaneOrientationSequence=plane[0], PixelMeasuresSequence=plane[1])
            ],
            "PerFrameFunctionalGroupsSequence": [
                _groups(PlanePositionSequence=place, PixelValueTransformationSequence=rescale)
                for place, rescale in frames
            ],
        }
        _write(
            folder / "volume",
            stored,
            uid,
            EnhancedCTImageStorage,
            groups | tags | {"NumberOfFrames": len(hu)},
        )
        return folder
    for number, (pixels, (place, rescale)) in enumerate(zip(stored, frames, strict=True)):
        file = folder / f"{uid}-{number * 7919 % 1009}"
        _write(
            file,
            pixels,
            uid,
            CTImageStorage,
            plane[0] | plane[1] | place | rescale | {"InstanceNumber": number + 1} | tags,
        )
        if kind in COMPRESSIONS:
            _compress(file, COMPRESSIONS[kind])
    return folder


def _decimals(values):
    return [f"{value:.7f}" for value in np.ravel(values)]


def _dataset(tags):
    dataset = Dataset()
    dataset.update(tags)
    return dataset


def _groups(**sequences):
    return _dataset({name: [_dataset(tags)] for name, tags in sequences.items()})


def _write(file, pixels, uid, sop_class, tags):
    dataset = _dataset(
        {
            "SOPClassUID": sop_class,
            "SOPInstanceUID": generate_uid(),
            "SeriesInstanceUID": uid,
            "Modality": "CT",
            "Rows": pixels.shape[-2],
            "Columns": pixels.shape[-1],
            "SamplesPerPixel": 1,
            "PhotometricInterpretation": "MONOCHROME2",
            "BitsAllocated": 16,
            "BitsStored": 16,
            "HighBit": 15,
            "PixelRepresentation": 1,
            "PixelData": pixels.tobytes(),
        }
        | tags
    )
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    dataset.save_as(file, enforce_file_format=True)


def _compress(file, syntax):
    reader, change, writer = (
        gdcm.ImageReader(),
        gdcm.ImageChangeTransferSyntax(),
        gdcm.PixmapWriter(),
    )
    reader.SetFileName(str(file))
    assert reader.Read()
    change.SetTransferSyntax(gdcm.TransferSyntax(syntax))
    change.SetInput(reader.GetImage())
    assert change.Change()
    writer.SetFileName(str(file))
    writer.SetFile(reader.GetFile())
    writer.SetPixmap(change.GetOutput())
    assert writer.Write()
