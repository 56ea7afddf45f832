"""The Gaussian graphical model of independent rows, with missing and ordinal answers."""
