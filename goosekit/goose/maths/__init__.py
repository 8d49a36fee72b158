"""The Goose in arrays: quick ways to the answers that its rules give."""
