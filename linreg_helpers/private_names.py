"""All that the package uses of other libraries outside their lasting public names.

tests/test_private_names.py fails, and says what to do, when one of these goes or changes.
"""

from contextlib import AbstractContextManager

from sympy.core.parameters import distribute


def brackets_kept() -> AbstractContextManager[None]:
    """Stops SymPy from turning 2 (a + b) into 2 a + 2 b, in this thread.

    SymPy means to remove this switch once it keeps such brackets by itself. It clears its cache on
    entering and on leaving, which a block inside another is spared. That cache is shared, so a
    thread that calculates meanwhile may get either form, or leave either for us. Both forms have
    the same value, and each line is proved as it comes out.
    """
    return distribute(False)
