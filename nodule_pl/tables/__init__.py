"""CSV files and workbooks, as spreadsheets save them and as they open them."""
