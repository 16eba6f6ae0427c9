"""The corpus index: shards, counts, vectors and sentence look-up."""
