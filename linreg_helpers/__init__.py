"""Where least squares comes from: proved steps, accurate solvers and live figures."""

from .data.builtin import anscombe, blackboard, noisy_line, penguins
from .figures import *
from .language import set_language
from .solvers import fit
