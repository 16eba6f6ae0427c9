"""Proposing categories that the taxonomy lacks."""
