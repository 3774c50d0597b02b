"""The failures that a user can act on."""


class RevlspError(Exception):
    """Its message names the cause and the cure, and is shown as it is, without a traceback."""


class UnreadableError(RevlspError):
    """One file cannot be read as prose. The other files are still checked."""
