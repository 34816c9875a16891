"""Writing scored nodules for other programs: DICOM for a PACS, and markups for 3D Slicer."""
