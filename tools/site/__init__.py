"""The site's build."""

import os


def public_address(name: str) -> str | None:
    """A file's whole address. None if the build was not told where the site will be."""
    site = os.environ.get("SITE_URL", "")
    return f"{site.rstrip('/')}/{name}" if site else None
