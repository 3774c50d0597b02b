"""The one engine behind the server, the command line and the hook."""
