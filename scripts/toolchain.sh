#!/bin/sh
# Installs what the wasm build lacks into the folder given: Trunk, wasm-opt and wasm-bindgen, and a
# Rust that can target wasm. Run from the project's root; quick when nothing is missing.
set -eu

RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
TARGET=wasm32-unknown-unknown

tools=$1
PATH=$tools/bin:$PATH

has() { command -v "$1" >/dev/null; }
has_target() { has rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/$TARGET" ]; }
fail() { echo "$1" >&2; exit 1; }

if ! has_target; then
    # conda-forge comes first because its Trunk is prebuilt. It can only create a new folder.
    if has micromamba && [ ! -e "$tools" ]; then
        micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
            "rust=$RUST" "rust-std-$TARGET=$RUST" "trunk=$TRUNK" "binaryen=$BINARYEN"
        hash -r
    elif has micromamba && [ -d "$tools/conda-meta" ]; then
        fail "$tools is incomplete. Delete it and run this again."
    elif has rustup; then
        rustup target add "$TARGET"
    else
        fail "The page needs Rust. Install rustup or micromamba and run this again."
    fi
fi

# Unoptimised tools build in a fraction of the time and are fast enough.
has trunk || cargo install trunk --version "$TRUNK" --locked --debug --root "$tools"
has wasm-opt || npm install --global --prefix "$tools" "binaryen@$BINARYEN"

# The command must match the library exactly.
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
    cargo install wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --locked --debug --force --root "$tools"
fi

# Trunk builds offline.
cargo fetch --quiet
