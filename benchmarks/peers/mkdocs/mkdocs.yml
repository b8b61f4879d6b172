# For MkDocs Material and for Zensical.
site_name: Notes
docs_dir: content
use_directory_urls: false
theme:
  name: material
  font: false
# navigation.prune cannot shorten a flat list, so the menu has the home page alone.
nav:
  - index.md
validation:
  nav:
    omitted_files: ignore
markdown_extensions:
  - tables
  - toc
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.arithmatex:
      generic: true
