"""Boards and charts as SVG. Nothing here is public: boards and results draw themselves."""
