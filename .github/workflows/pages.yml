name: Test and publish the site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11" # the oldest that we allow, and Debian 12's for .ci/run
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: make site # first and alone, as in .ci/run
      - run: make test # the runner has Chrome and Firefox; a failure publishes nothing
      - if: github.event_name != 'pull_request'
        id: pages
        uses: actions/configure-pages@v6
      - if: github.event_name != 'pull_request'
        run: make site
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  newest-python:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: make check

  deploy:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
