# A tag such as v0.1.0 gives a draft release, with an archive, a wheel and an npm package for each platform, and their checksums.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # scripts/ci-install and packaging/npm/pack.js list the same platforms.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/dist/proofhouse${{ contains(matrix.target, 'windows') && '.exe' || '' }}
      TEMPORAL: temporal/target/${{ matrix.target }}/release/proofhouse-temporal${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      # The built-in suites must have the same bytes on every platform.
      - run: git config --global core.autocrlf false

      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap musl-tools
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          echo TARGET_CC=musl-gcc >>"$GITHUB_ENV"

      - name: Build
        run: |
          rustup toolchain install 1.95 --profile minimal --target "$CARGO_BUILD_TARGET" --no-self-update
          rustup default 1.95
          pip install --requirement packaging/requirements.txt
          # The Linux program is static, so one wheel serves both C libraries. Other platforms ignore these tags.
          maturin build --profile dist --target "$CARGO_BUILD_TARGET" --compatibility manylinux2014 musllinux_1_2 --out dist
          cargo build --release --locked --manifest-path temporal/Cargo.toml

      - name: Try the programs
        run: |
          test "$("$PROGRAM" --version)" = "proofhouse ${GITHUB_REF_NAME#v}"
          test "$("$TEMPORAL" --version)" = "proofhouse-temporal ${GITHUB_REF_NAME#v}"
          [[ $RUNNER_OS != Linux ]] || scripts/try-static "$PROGRAM"

      - name: Pack them
        run: |
          name=proofhouse-$GITHUB_REF_NAME-$CARGO_BUILD_TARGET
          mkdir -p "$name/completions"
          cp "$PROGRAM" "$TEMPORAL" README.md LICENSE-APACHE LICENSE-MIT "$name"
          "$PROGRAM" man --out "$name/man"
          for shell in bash zsh fish powershell; do
            "$PROGRAM" completions "$shell" >"$name/completions/proofhouse.$shell"
          done
          tar --create --gzip --file "dist/$name.tar.gz" "$name"
          node packaging/npm/pack.js "$PROGRAM" dist

      - name: Try the packages
        working-directory: ${{ runner.temp }}
        run: |
          pip install --no-index --find-links "$GITHUB_WORKSPACE/dist" proofhouse
          proofhouse demo
          cp "$GITHUB_WORKSPACE"/dist/*.tgz .
          echo '{}' >package.json
          npm install --offline ./*.tgz
          node_modules/.bin/proofhouse demo

      # Every platform packs the same launcher, and the release takes one.
      - if: matrix.target != 'x86_64-unknown-linux-musl'
        run: rm "dist/proofhouse-${GITHUB_REF_NAME#v}.tgz"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          files=(*.tar.gz *.whl *.tgz)
          sha256sum -- "${files[@]}" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes -- "${files[@]}" SHA256SUMS
