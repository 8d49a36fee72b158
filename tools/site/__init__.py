"""The site's build."""
