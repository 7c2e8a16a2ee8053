name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    name: wheel on ${{ matrix.system }}
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { system: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64 }
          - { system: macos-15 }
          - { system: macos-15-intel }
          - { system: windows-2025 }
          - { system: windows-11-arm, python: cpython-3.12-windows-aarch64 }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.image }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      # maturin then checks the program against that platform's libraries.
      MATURIN_PEP517_ARGS: ${{ matrix.image && '--compatibility manylinux_2_28' || '' }}
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python || '3.11' }}
          enable-cache: false
      - uses: dtolnay/rust-toolchain@stable
      - name: Build the sdist, and the wheel from it
        run: uv build
      - name: Install the wheel, and have it start its runtime
        run: |
          wheel=$(echo dist/*.whl)
          test "$(uvx --from "$wheel" mcp-computer-use --version)" = "${GITHUB_REF_NAME#v}"
          COMPUTER_DESKTOP=mock COMPUTER_TOOL_PROFILE=desktop-core uvx --from "$wheel" mcp-computer-use doctor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: ${{ matrix.system == 'ubuntu-24.04' && 'dist/*' || 'dist/*.whl' }}

  bundles:
    needs: wheel
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Pack the wheels for hosts, and have each host check its bundle
        run: |
          python3 scripts/bundles.py dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
          npm install --global @anthropic-ai/mcpb@2.1.2 @anthropic-ai/claude-code@2.1.358 @google/gemini-cli@0.72.0
          scripts/validate_bundles.sh dist
      - uses: actions/upload-artifact@v4
        with:
          name: bundles
          path: |
            dist/*.mcpb
            dist/*.zip
            dist/server.json

  release:
    needs: bundles
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Attach them to a draft
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
