"""Predicting a writer's next edit: annotate the words, then generate only the labelled span."""
