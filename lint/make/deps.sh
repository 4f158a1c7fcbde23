#!/bin/sh
# Installs what the build and the tests need and the machine lacks. With the argument "build" it
# leaves out what only the tests need; with "lint" it adds what the static checks need.
set -eu
cd "$(dirname "$0")/../.."

if ! command -v apt-get >/dev/null; then
    cat <<'END'
This is not Debian or Ubuntu, so nothing was installed. Use your package manager for:
  to build: a C compiler, libstdc++'s headers, make, pkg-config, and the development packages of
            libclang 21 or newer (with clang's own headers), Z3, GLib, Jansson, libyaml and PCRE2
  to test:  g++, Python 3, git, CMake, Ninja, Neovim, pre-commit, dpkg, zsh and man
If libclang is not found, give its prefix: make LLVM_PREFIX=/opt/llvm
END
    exit 0
fi

as_root() {
    if [ "$(id -u)" = 0 ]; then
        env DEBIAN_FRONTEND=noninteractive "$@"
    else
        sudo env DEBIAN_FRONTEND=noninteractive "$@"
    fi
}

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

has_updated=
update_once() {
    [ -n "$has_updated" ] || as_root apt-get update
    has_updated=yes
}

llvm=$(sh lint/make/find-llvm.sh | sed -n 's|^/usr/lib/llvm-||p')
if [ -z "$llvm" ]; then
    update_once
    llvm=$(apt-cache search --names-only '^libclang-[0-9]+-dev$' |
        sed 's/^libclang-\([0-9]*\)-dev.*/\1/' | sort -n | awk '$1 >= 21 { print; exit }')
fi
if [ -z "$llvm" ]; then
    echo "This release has no libclang 21 or newer. Add LLVM's own apt repository and try again." >&2
    exit 1
fi

packages="gcc g++ make pkg-config libclang-$llvm-dev libclang-common-$llvm-dev libz3-dev
    libglib2.0-dev libjansson-dev libyaml-dev libpcre2-dev"
if [ "${1-}" != build ]; then
    packages="$packages python3-venv git cmake ninja-build neovim pre-commit dpkg-dev zsh man-db"
fi
if [ "${1-}" = lint ]; then
    packages="$packages clang-format-19 clang-tidy-19 lintian"
fi

missing=
for package in $packages; do
    is_installed "$package" || missing="$missing $package"
done
if [ -n "$missing" ]; then
    update_once
    as_root apt-get install --yes --no-install-recommends $missing
fi
