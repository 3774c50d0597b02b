"""Two-way entailment between the old and the new wording of a sentence."""
