"""A report in each format: one module a format, with a `render` function."""
