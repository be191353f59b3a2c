"""Finds a proof, by bringing both sides to one normal form.

Each file builds on those before it:

    work                                 the budget of one proof
    clusters, polynomials                polynomials whose variables are symbols and whole sums
    stand_ins, quotients                 what their names stand for, and division
    signs, laws                          logarithms, exponentials and roots
    calculus, expectation                substitution, derivatives, means and covariances
    matrices, indices                    one general entry stands for a matrix
    as_written, normal_form              a tree becomes a polynomial
    consequences, wording, equality      it is zero, under these conditions
"""
