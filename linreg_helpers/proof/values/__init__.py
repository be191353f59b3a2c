"""Works formulas out, and finds counterexamples. It shares no algebra with `prover`."""
