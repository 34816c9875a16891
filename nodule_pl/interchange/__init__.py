"""Other programs' formats: marks in, DICOM and markups out."""
