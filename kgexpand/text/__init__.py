"""Text analysis: tokens, phrases, candidate spans and patterns."""
