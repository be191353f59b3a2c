"""The teaching figures, one to a file."""

from .by_eye import fit_by_eye
from .chord import chord
from .descent import descent
from .digits import digits_kept
from .explore import explore
from .noise_fan import noise_fan
from .outlier import outlier
from .pivot import pivot
from .plane import plane
from .polynomial import polynomial
from .projection import projection
from .residuals import quartet, residual_plot
from .ridge import many_best_fits, ridge
from .slices import slices
from .squeeze import squeeze
from .turn_and_lift import turn_and_lift
from .weighted import weighted
from .zero_lines import zero_lines

__all__ = [
    "chord",
    "descent",
    "digits_kept",
    "explore",
    "fit_by_eye",
    "many_best_fits",
    "noise_fan",
    "outlier",
    "pivot",
    "plane",
    "polynomial",
    "projection",
    "quartet",
    "residual_plot",
    "ridge",
    "slices",
    "squeeze",
    "turn_and_lift",
    "weighted",
    "zero_lines",
]
