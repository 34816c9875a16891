"""The built-in label set, in the forms that the parts which are only for lungs use."""

from nodule_pl.labels.label_set import BUILT_IN, read_label_set

LUNG_NODULE = read_label_set(BUILT_IN)
REPORT_LABELS, IMAGE_CLASSES = LUNG_NODULE.labels, LUNG_NODULE.class_names
CLASS_EVIDENCE = {
    name: (str(finding.affirmed_by), [*finding.denied_by])
    for name, finding in LUNG_NODULE.classes.items()
}
(OPACITIES,) = LUNG_NODULE.exclusive
# Reports state or deny these, with a `_present` and an `_absent` label each.
INTERNAL = [name for name in IMAGE_CLASSES if f"{name}_present" in REPORT_LABELS]
EXCLUSIVE_LABELS = LUNG_NODULE.exclusive_labels
PRESENT_ONLY_CLASSES = LUNG_NODULE.present_only
