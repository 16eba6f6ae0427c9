"""Readers of outside formats. Each yields the records of `kgexpand.model` and knows no database."""
