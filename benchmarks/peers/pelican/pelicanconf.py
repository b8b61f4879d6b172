"""Pelican with its plainest theme: pages only, and no menu, feed or archive."""

PATH = "content"
OUTPUT_PATH = "site"
THEME = "simple"
TIMEZONE = "UTC"
ARTICLE_PATHS = STATIC_PATHS = DIRECT_TEMPLATES = []
PAGE_PATHS = [""]
SLUGIFY_SOURCE = "basename"
PAGE_URL = PAGE_SAVE_AS = "{slug}.html"
DISPLAY_PAGES_ON_MENU = DISPLAY_CATEGORIES_ON_MENU = False
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = None
AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
MARKDOWN = {
    "extension_configs": {
        "markdown.extensions.codehilite": {"css_class": "highlight"},
        "markdown.extensions.fenced_code": {},
        "markdown.extensions.tables": {},
        "markdown.extensions.toc": {},
        # Without it Markdown eats the backslashes and underscores of formulas.
        "pymdownx.arithmatex": {"generic": True},
    },
}
