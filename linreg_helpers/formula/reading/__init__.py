"""Turns typed text into a tree.

Each file builds on those before it:

    spelling, scanner                        text becomes tokens
    usage, costs, options                    how each letter is used, and the search for readings
    scalars, vectors, fits, roles, letters   what a letter may stand for, and that it is one thing
    parser                                   terms and products
    subscripts, sums, identifiers,
    derivatives, calls, factors              what stands between the signs
    statements, formulas, readings           whole lines, and their likeliest readings
    declaring                                an author's notation and definitions
"""
