"""Layouts from descriptions, after SR-BERT: read the text, then place the elements one by one."""
