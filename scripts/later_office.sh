#!/usr/bin/env bash
# Runs a command that sees LibreOffice 25.2, from Debian 12's backports, in place of the installed one.
# Usage: later_office.sh COMMAND...
set -euo pipefail
folder=$(cd "$(dirname "$0")/.." && pwd)/.tools/libreoffice-25.2

unpack() {
    rm -rf "$folder"
    mkdir -p "$folder"/apt/{lists,archives}/partial
    printf 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian %s main\n' \
        bookworm{,-backports} >"$folder/apt/sources.list"
    local package apt=(apt-get -qq -o Debug::NoLocking=1 -o Dir::Etc::SourceParts=- -o "Dir::Cache=$folder/apt")
    apt+=(-o "Dir::Etc::SourceList=$folder/apt/sources.list" -o "Dir::State::Lists=$folder/apt/lists")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --reinstall --no-install-recommends --target-release bookworm-backports \
        libreoffice-{calc,writer,impress,gtk3} python3-uno
    for package in "$folder"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$folder"; done
    # As the packages' own scripts would.
    cp -r "$folder"/usr/lib/libreoffice/share/.registry/. "$folder/etc/libreoffice/registry"
    rm -r "$folder/apt"
    touch "$folder/installed"
}

[[ -e $folder/installed ]] || unpack
mounts=()
for path in /usr/{lib,share}/libreoffice /etc/libreoffice /usr/lib/python3/dist-packages/uno{,helper}.py; do
    mounts+=(--ro-bind "$folder$path" "$path")
done
exec bwrap --dev-bind / / "${mounts[@]}" "$@"
