"""stepnotes: interactive notes on clustering, from Markdown to a self-contained site."""
