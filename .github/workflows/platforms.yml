name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conformance:
    name: ${{ matrix.part }} on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
        part: [qt, page]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal
          rustup default stable
      - name: Make room for the test application
        if: runner.os == 'Windows'
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - name: Build both programs
        run: uv sync --frozen
      - name: Test the runtime
        if: matrix.part == 'qt'
        run: cargo test --locked
      # The runners' images grant Accessibility and Screen Recording, and have Chrome.
      - name: Probe the desktop
        run: uv run --frozen mcp-computer-use doctor
      - name: Try the system's own applications
        if: matrix.part == 'qt'
        run: uv run --frozen mcp-computer-use doctor --deep --yes
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && matrix.part == 'qt' }}
        with:
          name: doctor on ${{ matrix.system }}
          path: doctor-report.json
      - name: Run the conformance suite
        if: ${{ !cancelled() }}
        run: uv run --frozen pytest --own-desktop tests/conformance -k "${{ matrix.part == 'page' && 'page' || 'not page' }}"
