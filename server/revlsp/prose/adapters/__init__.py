"""One adapter a format: `blocks(text, settings)` says which spans are prose, markup or literal.

An adapter's text is as long as the source, and its lines end in a line feed.
"""
