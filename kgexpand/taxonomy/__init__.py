"""Reasoning about the hierarchy."""
