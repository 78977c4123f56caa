"""Open files, selection, history, commands and what is being suggested. No Qt."""
