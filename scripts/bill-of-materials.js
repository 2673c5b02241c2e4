// Prints a product's bill of materials in CycloneDX.
//
//   node scripts/bill-of-materials.js page|binary

import { readFileSync } from "node:fs";
import { libraries } from "./libraries.js";

const product = process.argv[2];
const { version, license } = JSON.parse(readFileSync("package.json", "utf8"));
const locked = readFileSync("Cargo.lock", "utf8").matchAll(
  /name = "(.*)"\nversion = "(.*)"\n.*\nchecksum = "(.*)"/g,
);
const checksums = new Map([...locked].map(([, name, version, checksum]) => [`${name}@${version}`, checksum]));

const components = libraries(product).map(({ name, version, licence }) => {
  const purl = `pkg:cargo/${name}@${encodeURIComponent(version)}`;
  const hashes = [{ alg: "SHA-256", content: checksums.get(`${name}@${version}`) }];
  return {
    type: "library",
    "bom-ref": purl,
    name,
    version,
    purl,
    hashes,
    licenses: [{ expression: licence }],
  };
});
const component = {
  type: "application",
  name: `radsift-${product}`,
  version,
  licenses: [{ expression: license }],
};
console.log(
  JSON.stringify(
    { bomFormat: "CycloneDX", specVersion: "1.6", version: 1, metadata: { component }, components },
    null,
    2,
  ),
);
