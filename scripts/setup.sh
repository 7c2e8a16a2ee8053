#!/usr/bin/env bash
# Installs whatever is missing for a purpose, then builds both programs into .venv/bin.
# Usage: setup.sh demo|test|heavy|release|tasks|applications
set -euo pipefail
cd "$(dirname "$0")/.."
purpose=${1:?usage: setup.sh demo|test|heavy|release|tasks|applications}

packages=(xvfb dbus at-spi2-core openbox fonts-dejavu-core mousepad)
command -v google-chrome microsoft-edge chromium chromium-browser >/dev/null || packages+=(chromium)
if [[ $purpose != demo ]]; then
    packages+=(galculator featherpad xterm lxterminal gtk-3-examples gtk-4-examples adwaita-icon-theme)
    packages+=(python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0)
    packages+=(x11-xserver-utils x11-xkb-utils x11-utils xclip i3lock gnome-keyring libxtst6)
    packages+=(node-react node-react-dom python3-doc)
    # What PySide6 links against.
    packages+=(libegl1 libgl1 libxkbcommon-x11-0 libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,shape0,xkb1})
fi
if [[ $purpose == heavy || $purpose == release ]]; then
    packages+=(weston zenity xdotool openssl libreoffice-{calc,writer,impress,gtk3} python3-uno)
    packages+=(sway swaylock xwayland wtype wl-clipboard qtwayland5 mutter pipewire wireplumber)
    packages+=(libglib2.0-bin xdg-desktop-portal{,-gnome} gstreamer1.0-{tools,pipewire,plugins-base})
    packages+=(firefox-esr evince thunar python3-pyqt5 python3-tk gtk2.0-examples libgail-common libatk-adaptor)
    packages+=(jedit default-jre libatk-wrapper-java{,-jni})
    packages+=(xfce4-panel xfce4-notifyd libnotify-bin wine wine64 gcc-mingw-w64-x86-64-win32)
fi
if [[ $purpose == release || $purpose == applications ]]; then
    packages+=(konsole okular dolphin breeze-icon-theme nautilus thunderbird bubblewrap)
fi
# LibreOffice 25.2 is only unpacked, and needs this installed.
[[ $purpose != release ]] || packages+=(libzxcvbn0)
if [[ $purpose == applications ]]; then
    packages+=(gnome-terminal xfce4-terminal gnucash audacity inkscape kate gedit abiword ark gnome-text-editor)
fi
if [[ $purpose == tasks || $purpose == applications ]]; then
    packages+=(thunar file-roller zip unzip gimp libgail-common libatk-adaptor evince poppler-utils geany meld)
    packages+=(libreoffice-{calc,impress,writer,gtk3} python3-uno thunderbird gnumeric sqlitebrowser keepassxc firefox-esr)
    packages+=(jedit default-jre libatk-wrapper-java{,-jni} idle)
fi
builders=()
command -v cc >/dev/null || builders+=(gcc libc6-dev)
command -v uv >/dev/null || python3 -c 'import ensurepip' 2>/dev/null || builders+=(python3-venv)
[[ $purpose == demo ]] || command -v npm >/dev/null || builders+=(npm)
packages+=(${builders[@]+"${builders[@]}"})

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "setup: not a Debian system; make sure that you have its equivalents of: ${packages[*]}" >&2
        return
    fi
    local missing=() package sudo=()
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "setup: installing system packages: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_uv() {
    [[ ! -x .tools/bin/uv ]] || return 0
    mkdir -p .tools/bin
    if command -v uv >/dev/null; then
        ln -sf "$(command -v uv)" .tools/bin/uv
    else
        echo "setup: installing uv into .tools" >&2
        python3 -m venv .tools/uv
        .tools/uv/bin/pip install --quiet --disable-pip-version-check uv
        ln -sf ../uv/bin/uv .tools/bin/uv
    fi
}

# Usage: from_conda FOLDER ARGUMENTS...
from_conda() {
    [[ ! -e .tools/$1/installed ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "setup: this needs micromamba, to fetch ${*:2}: see https://mamba.readthedocs.io" >&2
        exit 1
    fi
    echo "setup: installing from conda-forge into .tools/$1: ${*:2}" >&2
    rm -rf ".tools/$1"
    micromamba create --yes --quiet --prefix "$PWD/.tools/$1" --channel conda-forge "${@:2}"
    touch ".tools/$1/installed"
}

install_foreign() {
    from_conda foreign actionlint \
        rust{,-std-x86_64-pc-windows-msvc,-std-aarch64-apple-darwin,-std-x86_64-apple-darwin}=1.94.0
    from_conda windows-python --platform win-64 python=3.11
}

# Usage: install_gtk VERSION
install_gtk() {
    from_conda "gtk-$1" "gtk4=$1" pygobject python=3.12 adwaita-icon-theme
    ".tools/gtk-$1/bin/glib-compile-schemas" ".tools/gtk-$1/share/glib-2.0/schemas"
}

install_js_linters() {
    [[ ! -x .tools/js/node_modules/.bin/biome || ! -x .tools/js/node_modules/.bin/tsc ]] || return 0
    echo "setup: installing Biome and TypeScript into .tools/js" >&2
    npm install --prefix .tools/js --no-save --no-audit --no-fund --loglevel error \
        @biomejs/biome@2.6.12 typescript@7.1.2
}

install_mcp_tools() {
    [[ ! -x .tools/node_modules/.bin/conformance ]] || return 0
    node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null || from_conda node nodejs=22
    echo "setup: installing MCP's Inspector and conformance suite into .tools" >&2
    PATH=$PWD/.tools/node/bin:$PATH npm install --prefix .tools --no-save --no-audit --no-fund --loglevel error \
        @modelcontextprotocol/inspector@2.12.0 @modelcontextprotocol/conformance@0.1.16
}

install_hosts() {
    [[ ! -x .tools/hosts/node_modules/.bin/codex ]] || return 0
    echo "setup: installing MCP hosts into .tools/hosts" >&2
    PATH=$PWD/.tools/node/bin:$PATH npm install --prefix .tools/hosts --no-save --no-audit --no-fund --loglevel error \
        @google/gemini-cli@0.72.0 @qwen-code/qwen-code@0.24.4 @openai/codex@0.177.4 opencode-ai@1.19.5 \
        @anthropic-ai/claude-code@2.1.358 @anthropic-ai/mcpb@2.1.2
}

install_web_applications() {
    local folder
    folder=$(.venv/bin/python -c 'from benchmarks.tasks.task import PROGRAMS; print(PROGRAMS.parent)')
    from_conda gitea gitea=1.25.5
    from_conda code-server code-server=4.114.0
    from_conda node nodejs=22
    [[ -e .tools/node-red ]] || PATH=$PWD/.tools/node/bin:$PATH npm install --prefix .tools/node-red \
        --no-save --no-audit --no-fund --loglevel error node-red@5.0.7
    [[ ! -x $folder/bin/jupyter-lab ]] || return 0
    echo "setup: installing Django and JupyterLab into $folder" >&2
    .tools/bin/uv venv --quiet --allow-existing --python .venv "$folder"
    .tools/bin/uv pip install --quiet --python "$folder" 'django==5.2.*' 'jupyterlab==4.4.*'
}

# Packages unpack on one core while the rest is fetched and built, unless that needs some of them.
{ [[ $OSTYPE == darwin* ]] || install_packages; } &
unpacking=$!
trap wait EXIT
((${#builders[@]} == 0)) || wait $unpacking
install_uv
[[ $purpose == demo ]] || install_js_linters
if [[ $purpose == heavy || $purpose == release ]]; then
    install_mcp_tools
    install_foreign
    install_gtk 4.14
fi
if [[ $purpose == release ]]; then
    install_gtk 4.22
    install_hosts
fi
if [[ $purpose != demo ]] && ! command -v cargo >/dev/null; then
    echo "setup: the tests need Rust 1.94 or later, with clippy, rustfmt and rust-docs: see https://rustup.rs" >&2
    exit 1
fi
[[ -x .venv/bin/computer-runtime ]] || echo "setup: building the runtime and installing Python packages into .venv" >&2
groups=()
[[ $purpose != demo ]] || groups=(--no-dev --inexact)
# The system's Python is an optimised build, unlike one that pyenv has compiled.
UV_PYTHON_SEARCH_PATH=/usr/bin:$PATH .tools/bin/uv sync --quiet --frozen ${groups[@]+"${groups[@]}"}
[[ $purpose != tasks ]] || install_web_applications
wait $unpacking
