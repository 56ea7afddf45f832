"""Repeated measures. A first run tells each person's mean from what moves around it, and measures what the data say of
the three networks. Each network then meets the prior in a run of its own. docs/methods.md gives the reasons."""
