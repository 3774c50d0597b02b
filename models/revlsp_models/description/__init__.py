"""The generator that describes an edit in one line."""
