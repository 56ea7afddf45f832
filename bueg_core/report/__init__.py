"""What goes into a manuscript: the report, tables, the methods paragraph and the Python lines."""
