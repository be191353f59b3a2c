"""The error that all bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback: the fault is not in the package's code."""
        return [str(self)]
