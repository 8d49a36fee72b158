"""The lessons' figures: each shows one idea, and has one slider."""
