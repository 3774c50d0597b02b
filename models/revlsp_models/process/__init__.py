"""The model process: it listens, queues, downloads and runs the workers."""
