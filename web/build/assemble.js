// Runs after Trunk has compiled the core. Writes the hosted site into Trunk's staging folder, and
// dist/radsift.html. Both hold the whole product inline; the site adds what installing needs.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { notices } from "../../scripts/notices.js";
import { BROWSERS, BUILD_TARGETS } from "./browsers.js";
import { buildDocumentReaders } from "./documents.js";
import { pack } from "./pack.js";
import { contentSecurityPolicy } from "./policy.js";
import { expectedAnswer } from "./self-check.js";

const staging = process.env.TRUNK_STAGING_DIR;
const isRelease = process.env.TRUNK_PROFILE === "release";
const CORE = "dist/core";

/** Moves Trunk's output to where the page's source and the npm package import it from. */
function collectCore() {
  mkdirSync(CORE, { recursive: true });
  for (const suffix of [".js", ".d.ts", "_bg.wasm"]) {
    const built = join(staging, `radsift-wasm${suffix}`);
    copyFileSync(built, join(CORE, `radsift-wasm${suffix}`));
    rmSync(built);
  }
}

function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify: isRelease,
    format: "iife",
    target: BUILD_TARGETS,
    define: { "import.meta.url": '""', ...define },
  });
  return outputFiles[0].text;
}

async function dataBlock(id, bytes) {
  return `<script type="text/plain" id="${id}">${await pack(bytes, { tightly: isRelease })}</script>`;
}

collectCore();
writeFileSync(join(CORE, "NOTICES.txt"), notices("page"));
const template = readFileSync(join(staging, "index.html"), "utf8");
const core = readFileSync(join(CORE, "radsift-wasm_bg.wasm"));
const data = [
  await dataBlock("radsift-core", core),
  await dataBlock("radsift-documents", buildDocumentReaders()),
  await dataBlock("radsift-course", readFileSync("web/learn.course")),
  await dataBlock("radsift-notices", readFileSync(join(CORE, "NOTICES.txt"))),
  `<script type="application/json" id="radsift-check">${JSON.stringify(await expectedAnswer(CORE))}</script>`,
].join("");
const worker = bundle("web/src/worker/main.ts", {
  CORE_HASH: JSON.stringify(createHash("sha256").update(core).digest("hex")),
});
const style = bundle("web/styles/main.css");
const icon = `data:image/svg+xml;base64,${readFileSync("web/offline/icon.svg", "base64")}`;

function page({ hosted }) {
  const script = bundle("web/src/main.ts", { WORKER_SOURCE: JSON.stringify(worker), HOSTED: String(hosted) });
  const policy = contentSecurityPolicy({ script, style, hosted });
  const slots = {
    head: [
      `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
      `<link rel="icon" href="${icon}">`,
      hosted ? '<link rel="manifest" href="manifest.webmanifest">' : "",
      `<style>${style}</style>`,
    ].join(""),
    icon: `<img src="${icon}" alt="">`,
    browsers: BROWSERS,
    scripts: `${data}<script>${script}</script>`,
  };
  return template.replace(/<!--(\w+)-->/g, (_, slot) => slots[slot]);
}

writeFileSync("dist/radsift.html", page({ hosted: false }));
writeFileSync(join(staging, "index.html"), page({ hosted: true }));
writeFileSync(join(staging, "service-worker.js"), bundle("web/offline/service-worker.ts"));
for (const name of ["manifest.webmanifest", "icon.svg"]) {
  copyFileSync(join("web/offline", name), join(staging, name));
}
