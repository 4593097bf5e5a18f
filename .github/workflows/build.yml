name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: python build_scripts/dev.py test

  installers:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
        include:
          # The bundle needs the glibc of its Python, and the runner's own is too new.
          - os: ubuntu-24.04
            container: python:3.11-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag names this version
        run: python -c "import gauss_desktop as g; assert 'v' + g.__version__ == '$GITHUB_REF_NAME'"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python build_scripts/build.py

      - name: Install and try the package and the archive
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y ./dist/*.deb
          python build_scripts/build.py smoke gauss-desktop
          apt-get purge -y gauss-desktop
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          python build_scripts/build.py smoke "$RUNNER_TEMP"/gauss-desktop-*/gauss-desktop

      - name: Install and try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\Gauss Desktop"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          python build_scripts/build.py smoke "$app\gauss-desktop.exe"
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$app\uninstall.exe" /S -Wait
          if (Test-Path $app) { throw "The uninstaller left files behind." }

      - name: Install and try the disk image
        if: runner.os == 'macOS'
        run: |
          app="/Applications/Gauss Desktop.app"
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Gauss Desktop.app" "$app"
          hdiutil detach "$RUNNER_TEMP/image"
          codesign --verify --deep "$app"
          python build_scripts/build.py smoke "$app/Contents/MacOS/gauss-desktop"

      - uses: actions/upload-artifact@v7
        with:
          name: gauss-desktop-${{ runner.os }}
          path: dist/
          if-no-files-found: error
          compression-level: 0
