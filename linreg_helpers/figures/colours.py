"""One colour for each idea, across the course. After Okabe and Ito's colour-blind-safe palette."""

DATA = "#2e86c8"  # the samples
LINE = "#d55e00"  # the reader's own line, and its point (w, b)
RESIDUAL = "#e69f00"
BEST = "#009e73"  # the least-squares solution
ALONG_W = "#cc79a7"  # w, and the derivative with respect to it
ALONG_B = "#56b4e9"  # b, and the derivative with respect to it
LOSS = "#8088a8"  # contours and curves of the loss
SURFACE = ("#f4f1fb", "#c6c8e4", "#9fa5cf", "#7c85b8", "#636da3")  # the loss, from low to high
CREASE = "#3a3f66"  # a line on that surface
