"""A PACS export and a RIS sheet: which study each report is of."""
