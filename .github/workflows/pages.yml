# Publishes both editions. In the repository's settings, set Pages > Source to "GitHub Actions".
name: Pages
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages
jobs:
  export:
    runs-on: ubuntu-latest
    env:
      SOURCE: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python start.py export --out site --source "$SOURCE"
      - run: python start.py export --out site/zh --lang zh --source "$SOURCE"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
