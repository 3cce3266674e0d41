"""The generated rulebook: rules to Markdown and SVG, and those to a site."""
