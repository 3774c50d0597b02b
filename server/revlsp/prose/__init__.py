"""Source text to sentences with source offsets."""
