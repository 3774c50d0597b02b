"""Training of the intent classifier, which `revlsp.revisions.intent_model` evaluates."""
