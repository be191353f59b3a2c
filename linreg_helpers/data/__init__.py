"""Data sets: the built-in ones, checked arrays, and users' files.

The names are listed in `__init__.pyi`, so that pandas is imported only when a file is read.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
