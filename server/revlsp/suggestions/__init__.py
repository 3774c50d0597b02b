"""The edits that the writer would make next: repeats, and which of the model's to offer."""
