"""One Markdown file into a page."""
