"""Alignment of two versions and the four-way verdict. Nothing here does I/O."""
