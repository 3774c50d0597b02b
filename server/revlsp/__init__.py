"""Marks the revisions that changed the meaning of prose written together in git."""
