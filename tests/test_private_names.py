"""What the package relies on in other libraries, although they do not promise it."""

from concurrent.futures import ThreadPoolExecutor

from linreg_helpers.symbols import b, w


def test_sympy_can_still_be_told_to_keep_brackets():
    advice = "If SymPy now keeps 2 (a + b) by itself, delete brackets_kept and its uses."
    try:
        from linreg_helpers.private_names import brackets_kept
    except ImportError as error:
        raise AssertionError(f"SymPy has removed `distribute`. {advice}") from error
    with brackets_kept():
        assert (2 * (w + b)).is_Mul, "SymPy's `distribute` no longer keeps a bracket."
        with ThreadPoolExecutor() as elsewhere:
            assert elsewhere.submit(lambda: 3 * (w + b)).result().is_Add, (
                "It now binds all threads."
            )
    assert (2 * (w + b)).is_Add, advice
