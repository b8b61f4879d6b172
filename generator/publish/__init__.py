"""Pages into a site or a handout. The only code that writes files."""
