<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for entry in book.entries %}
<url><loc>{{ book.settings.url|ascii_url }}{{ entry.canonical }}</loc>{% if entry.page.date %}<lastmod>{{ entry.page.date }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
