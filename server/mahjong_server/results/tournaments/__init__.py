"""A tournament as files: its results for a spreadsheet, and its date for a calendar."""
