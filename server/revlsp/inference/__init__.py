"""The client of the model process, its wire format and the cache."""
