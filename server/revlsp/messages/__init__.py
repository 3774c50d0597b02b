"""Commit messages: writing one from the revisions, and checking the author's against them."""
