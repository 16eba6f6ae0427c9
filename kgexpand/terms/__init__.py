"""Term extraction and its methods."""
