"""The task that reports on the other tasks, and fetches their base models ahead."""
