"""Rebuilds the adapter and the decision: `python -m revlsp_models.entailment.training`."""
