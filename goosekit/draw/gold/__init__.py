"""The board of Race for the Gold."""
