"""The errors that users read."""


class LayoutError(Exception):
    """Bad input, or a request that cannot be met. The message is one line that names the cause."""

    @property
    def sentence(self) -> str:
        message = str(self)
        return f"{message[:1].upper()}{message[1:]}."


class ModelError(LayoutError):
    """A model is missing or damaged."""
