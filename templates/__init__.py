"""Jinja templates, style sheets, scripts and the math font."""
