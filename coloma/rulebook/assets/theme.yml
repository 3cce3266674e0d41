# The MkDocs settings that every generated site shares.
use_directory_urls: false
theme:
  name: material
  font: false  # Web fonts would come from another host.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.sections, navigation.footer, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light}
plugins: [search, offline]
extra:
  generator: false
  homepage: index.html  # From file://, a link to the folder would list its files.
  # Unless a polyfill has "iframe-worker" in its name, `offline` loads one from another host.
  polyfills: [assets/iframe-worker.js]
extra_javascript: [assets/enlarge.js]
extra_css: [assets/rulebook.css]
markdown_extensions: [attr_list, md_in_html, tables, pymdownx.highlight, pymdownx.superfences]
validation:
  links: {anchors: warn, absolute_links: warn, unrecognized_links: warn}
  nav: {omitted_files: warn}
