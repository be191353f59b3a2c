"""Abbreviations that books use without defining them, written out in the course's notation."""

SPREADS = {
    "xx": "sum((x_i - xbar)^2)",
    "xy": "sum((x_i - xbar)(y_i - ybar))",
    "yy": "sum((y_i - ybar)^2)",
}
TOTALS = {
    **{f"{s}_{of}": text for s in ("S", "SS", "L", "l") for of, text in SPREADS.items()},
    **dict.fromkeys(("SST", "TSS"), SPREADS["yy"]),
}
