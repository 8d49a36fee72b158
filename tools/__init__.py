"""What builds the site and keeps the lessons. None of it is installed with the library."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
