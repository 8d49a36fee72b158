"""What runs a widget, in a notebook and on a page."""
