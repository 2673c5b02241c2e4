// Gathers a release as the workflow does, and looks inside.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { assertAccessible, openPage, ROOT, scratchFolder } from "./harness/index.js";

const RELEASE = join(scratchFolder(), "release");
const run = (program, ...args) => execFileSync(program, args, { cwd: RELEASE, encoding: "utf8" });

before(() => {
  const folders = Object.entries({ linux: "radsift", windows: "radsift.exe" }).map(([platform, binary]) => {
    const folder = join(scratchFolder(), platform);
    mkdirSync(folder);
    writeFileSync(join(folder, binary), "a stand-in for the binary");
    return folder;
  });
  execFileSync("scripts/release.sh", [RELEASE, ...folders], { cwd: ROOT });
});

/** Fails unless `notices` names every library in the product's bill of materials. */
function assertCredits(notices, product, library) {
  const { components } = JSON.parse(readFileSync(join(RELEASE, `radsift-${product}.cdx.json`), "utf8"));
  assert.ok(components.some(({ name }) => name === library));
  assert.match(notices, /^radsift\s+MIT License/);
  for (const { name, version, hashes } of components) {
    assert.ok(notices.includes(`${name} ${version} (`), name);
    assert.match(hashes[0].content, /^[0-9a-f]{64}$/);
  }
}

test("each archive has its licence and notices, and a checksum", () => {
  assertCredits(run("tar", "-xOf", "radsift-linux.tar.gz", "NOTICES.txt"), "binary", "mimalloc");
  assert.match(run("tar", "-tvf", "radsift-linux.tar.gz"), /^-rwx.* radsift\n.* LICENSE\n/);
  assert.match(
    run("python3", "-m", "zipfile", "--list", "radsift-windows.zip"),
    /radsift\.exe.*LICENSE.*NOTICES/s,
  );
  const checked = run("shasum", "--check", "SHA256SUMS");
  const [npm] = checked.match(/^radsift-.*\.tgz/m);
  assert.match(run("tar", "-tf", npm), /package\/LICENSE/);
  assertCredits(run("tar", "-xOf", npm, "package/dist/core/NOTICES.txt"), "page", "calamine");
});

test("the page shows its licence and notices", async (t) => {
  const page = await openPage(t, { file: join(RELEASE, "radsift.html") });
  await page.getByRole("button", { name: "Licences" }).click();
  assertCredits(await page.locator("dialog .licences").textContent(), "page", "hayro-cmap");
  await assertAccessible(page);
});
