"""Exercises with immediate feedback. See docs/reference/exercises.md.

The names are listed in `__init__.pyi`, so that the lessons' bank is imported only when it is used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
