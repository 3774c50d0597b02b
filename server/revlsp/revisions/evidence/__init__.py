"""What the changed words say about a revision, before any model reads it."""
