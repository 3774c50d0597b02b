"""The model process and training: the only package that imports torch."""
