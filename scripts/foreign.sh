#!/usr/bin/env bash
# Windows and macOS from Linux, with the toolchain and the Python that `setup.sh heavy` puts into .tools.
# Usage: foreign.sh macos    links the runtime for macOS, against empty libraries
#        foreign.sh lint     lints both programs for both systems, and the workflows
#        foreign.sh windows  installs both programs into the Python for Windows, to be run under Wine
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH=$PWD/.tools/foreign/bin:$PATH CARGO_TARGET_DIR=$PWD/target/foreign
windows=x86_64-pc-windows-msvc
python=.tools/windows-python

lint() {
    cargo clippy --locked --quiet --target $windows --target aarch64-apple-darwin --target x86_64-apple-darwin \
        --lib --bins --examples -- --deny warnings
    for system in win32 darwin; do
        .venv/bin/mypy --platform $system python
    done
    actionlint
}

# Microsoft's libraries are not on Linux, so MinGW's stand in for them under their names.
build_runtime() {
    local mingw=/usr/x86_64-w64-mingw32/lib libraries=$CARGO_TARGET_DIR/libraries name
    mkdir -p "$libraries"
    for name in advapi32 dbghelp gdi32 kernel32 ntdll shell32 user32 userenv ws2_32; do
        ln -sf "$mingw/lib$name.a" "$libraries/$name.lib"
    done
    ln -sf "$mingw/libucrtbase.a" "$libraries/msvcrt.lib"
    x86_64-w64-mingw32-gcc -c tests/surfaces/desktop/windows/startup.c -o "$libraries/startup.o"
    local arguments=(
        "$libraries/startup.o" "$mingw/libmingwex.a" "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)"
        /alternatename:__chkstk=___chkstk_ms '/alternatename:??_7type_info@@6B@=type_info_vftable' /debug:none
        /alternatename:main=_DllMainCRTStartup
    )
    local flags=(-Clinker=rust-lld "-L$libraries" "${arguments[@]/#/-Clink-arg=}")
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo build --locked --quiet --bin computer-runtime --example uia_stand_in --target $windows
}

# Apple's libraries are not on Linux, so empty ones stand in, and what they would define is left to be looked up.
# That shows that the program links and what it loads, and not that each symbol exists.
link_for_macos() {
    local sdk=$CARGO_TARGET_DIR/MacOSX.sdk target=aarch64-apple-darwin name
    stub() {
        mkdir -p "$sdk/${1%/*}"
        printf -- "--- !tapi-tbd\ntbd-version: 4\ntargets: [ arm64-macos ]\ninstall-name: '/%s'\n...\n" "$1" >"$sdk/$1.tbd"
    }
    for name in System c m iconv objc; do stub usr/lib/lib$name; done
    for name in AppKit ApplicationServices Carbon CoreFoundation CoreGraphics Foundation ScreenCaptureKit; do
        stub System/Library/Frameworks/$name.framework/$name
    done
    SDKROOT=$sdk MACOSX_DEPLOYMENT_TARGET=12.0 cargo rustc --locked --quiet --package computer-runtime \
        --bin computer-runtime --target $target -- -C linker=rust-lld -Clink-arg={-undefined,dynamic_lookup}
}

# As an editable wheel would be, which maturin cannot link here.
install_for_windows() {
    local packages=$python/Lib/site-packages
    local record=$packages/mcp_computer_use-0.dist-info
    .tools/bin/uv export --quiet --frozen --no-dev --no-emit-project |
        .tools/bin/uv pip install --quiet --python-platform windows --python-version 3.11 --target $packages -r -
    mkdir -p $record
    printf 'Metadata-Version: 2.1\nName: mcp-computer-use\nVersion: 0\n' >$record/METADATA
    echo ../../Scripts/computer-runtime.exe,, >$record/RECORD
    echo ../../../../python >$packages/mcp_computer_use.pth
    cp "$CARGO_TARGET_DIR/$windows/debug/"{computer-runtime.exe,examples/uia_stand_in.dll} $python/Scripts
    x86_64-w64-mingw32-gcc -shared tests/surfaces/desktop/windows/bcryptprimitives.c -o $python/bcryptprimitives.dll
    cp $python/bcryptprimitives.dll $python/Scripts
}

case ${1:-} in
lint) lint ;;
macos) link_for_macos ;;
windows)
    build_runtime
    install_for_windows
    ;;
*)
    echo "usage: foreign.sh lint|macos|windows" >&2
    exit 2
    ;;
esac
