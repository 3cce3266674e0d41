# The project's site. Build it with: python scripts/build_site.py
#
# That gathers the README (as index.md), docs/ and a generated rulebook for each `rulebooks/GAME/`
# below, adds the settings in coloma/rulebook/assets/theme.yml, and runs MkDocs with --strict.
site_name: coloma
theme:
  features: [navigation.tabs, navigation.sections, navigation.footer, search.highlight]
nav:
  - Manual:
      - Home: index.md
      - Tutorials:
          - playing.md
          - table.md
          - first-variant.md
          - first-game.md
          - lab-tutorial.md
      - Reference:
          - language.md
          - secrets.md
          - variants.md
          - spreadsheets.md
          - testing.md
          - lab.md
          - rulebook.md
          - printing.md
          - playable.md
          - adapters.md
          - saves.md
          - limits.md
      - Background:
          - design.md
          - performance.md
  - API reference: api.md
  - Coloma: rulebooks/coloma/
  - Carson City: rulebooks/carson-city/
