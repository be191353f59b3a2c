"""A derivation that a student pastes, with no question and no goal."""
