"""Repeated measures: who answered when, and which occasions follow each other."""
