#!/bin/sh
# Gathers a release in a new folder, after `make dist`. Run from the project's root.
#
#   scripts/release.sh NEW_FOLDER [PLATFORM…]
#
# Each PLATFORM is a folder that is named for one, and holds its binary.
set -eu

mkdir "$1"
out=$(cd "$1" && pwd)
shift

cp dist/radsift.html "$out"
tar -czf "$out/radsift-site.tar.gz" -C dist site
npm pack --silent --ignore-scripts --pack-destination "$out" >/dev/null
for product in page binary; do
    node scripts/bill-of-materials.js $product >"$out/radsift-$product.cdx.json"
done

for folder in "$@"; do
    cp LICENSE README.md "$folder"
    node scripts/notices.js binary >"$folder/NOTICES.txt"
    archive=$out/radsift-$(basename "$folder")
    if [ -f "$folder/radsift.exe" ]; then
        (cd "$folder" && python3 -m zipfile --create "$archive.zip" radsift.exe LICENSE NOTICES.txt README.md)
    else
        # A workflow's artifact does not keep its permissions.
        chmod +x "$folder/radsift"
        tar -czf "$archive.tar.gz" -C "$folder" radsift LICENSE NOTICES.txt README.md
    fi
done

cd "$out"
shasum -a 256 radsift* >SHA256SUMS
