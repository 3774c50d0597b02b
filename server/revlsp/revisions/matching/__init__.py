"""The steps of sentence alignment. `revisions.alignment` runs them, from surest to least sure."""
