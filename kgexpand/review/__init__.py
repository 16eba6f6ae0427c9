"""Asking a person the questions that teach a model most."""
