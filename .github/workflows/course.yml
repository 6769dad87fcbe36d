name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read
  pages: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          # The core is tested on each. The last one runs everything else.
          python-version: |
            3.14
            3.13
            3.12
            3.11
          cache: pip
          cache-dependency-path: requirements/*.txt
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: sudo apt-get update && sudo apt-get install --yes fonts-noto-cjk locales webkit2gtk-driver xvfb
      - name: Put actionlint on PATH, beside the runner's Chrome, Firefox and geckodriver
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: bash .ci/run
      - id: address
        if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      - name: Build the site, the zip and the wheel
        env:
          COURSE_URL: ${{ steps.address.outputs.base_url }}
        run: |
          (unset COURSE_URL; python course.py build --zip; python -m pip wheel --no-deps -w dist .)
          [ -z "$COURSE_URL" ] || python course.py build
      - uses: actions/upload-artifact@v7
        with:
          name: offline-copies
          path: dist/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
