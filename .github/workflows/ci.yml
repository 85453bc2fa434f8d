name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests' engines and the sources for Windows are pinned to this release of Debian.
    container: debian:12
    timeout-minutes: 40
    steps:
      - name: Install what the checkout and micromamba need
        run: apt-get update && apt-get install -y bzip2 ca-certificates curl git python3
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Test
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
      - name: Build the packages
        if: github.ref_type == 'tag'
        run: |
          mkdir packages
          for kind in deb wheel windows; do
            package=$(tools/package "$kind")
            cp "$package" packages
          done
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: packages
          path: packages

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Publish the packages
        run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
