site_name: Kozyr
site_description: A match server for the card games Durak and Kozel
site_dir: build/site
strict: true
hooks: [scripts/site_hooks.py]

theme:
  name: material
  font: false
  palette: { primary: green }
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]

markdown_extensions:
  - toc: { permalink: true }
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format

validation:
  absolute_links: warn
  anchors: warn
  unrecognized_links: warn
  nav: { not_found: info }

nav:
  - Home: README.md
  - Tutorial: tutorial.md
  - Guides:
      - guides/web-table.md
      - guides/telegram.md
      - guides/api.md
      - guides/mobile.md
      - guides/integrating.md
      - guides/stakes.md
      - guides/tournaments.md
      - guides/disputes.md
      - guides/review.md
      - guides/warehouse.md
      - guides/own-bots.md
      - guides/own-games.md
      - guides/operations.md
      - guides/deployment.md
      - guides/monitoring.md
      - guides/upgrading.md
      - guides/restoring.md
      - guides/archive.md
      - guides/sealing.md
  - Reference:
      - reference/api.md
      - reference/sessions.md
      - reference/feed.md
      - Clients:
          - reference/clients.md
          - Python: clients/python.md
          - TypeScript: clients/typescript.md
          - Go: clients/go.md
          - Kotlin and Java: clients/kotlin.md
      - reference/command-line.md
      - reference/settings.md
      - reference/rules.md
      - reference/clocks.md
      - reference/lobby.md
      - reference/ratings.md
      - reference/friends.md
      - reference/moderation.md
      - reference/records.md
      - reference/proof.md
      - reference/glossary.md
  - Explanations:
      - explanation/fairness.md
      - explanation/reliability.md
      - explanation/performance.md
      - explanation/bots.md
      - explanation/untried.md
      - architecture.md
  - contributing.md
  - changelog.md
