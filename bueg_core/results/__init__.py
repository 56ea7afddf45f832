"""Labelled results over the draws: estimating, tables, comparisons and saved files."""
