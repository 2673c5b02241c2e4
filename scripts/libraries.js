// The Rust libraries that are linked into each product, from Cargo's own account.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";

/** Each product's crates, and the platform that they are built for. */
const PRODUCTS = {
  page: { crates: ["radsift-wasm", "radsift-documents-wasm"], targets: ["wasm32-unknown-unknown"] },
  binary: {
    crates: ["radsift"],
    targets: [
      "x86_64-unknown-linux-gnu",
      "aarch64-unknown-linux-gnu",
      "aarch64-apple-darwin",
      "x86_64-pc-windows-msvc",
    ],
  },
};

const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

/** Other people's libraries in `product`, by name. Macros and build tools leave no code of their own in it. */
export function libraries(product) {
  if (!PRODUCTS[product]) throw new Error(`name a product: ${Object.keys(PRODUCTS).join(" or ")}`);
  const { crates, targets } = PRODUCTS[product];
  const tree = cargo(
    ...["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"],
    ...crates.flatMap((crate) => ["--package", crate]),
    ...targets.flatMap((target) => ["--target", target]),
  );
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  return JSON.parse(cargo("metadata", "--format-version", "1"))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, authors, manifest_path }) => ({
      name,
      version,
      // Old crates write a choice with a slash.
      licence: license?.replace(/ ?\/ ?/g, " OR ") ?? "LicenseRef-own",
      authors: authors.map((author) => author.replace(/ <.*/, "")),
      folder: dirname(manifest_path),
    }));
}
