"""The error that bad input raises."""


class DataError(ValueError):
    """The input cannot be analysed. The text names the cause and the way out."""
