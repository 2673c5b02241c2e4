import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { pack, toBase91 } from "../../web/build/pack.js";
import { ROOT } from "./harness/programs.js";

const { outputFiles } = buildSync({
  entryPoints: [join(ROOT, "web/src/worker/unpack.ts")],
  format: "esm",
  write: false,
});
const { fromBase91, unpack } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const noise = (length) => createHash("shake128", { outputLength: length }).update("seed").digest();

test("bytes of every length come back from base 91, which cannot end an element", () => {
  for (let length = 0; length < 200; length++) {
    for (const bytes of [noise(length), Buffer.alloc(length), Buffer.alloc(length, 255)]) {
      const text = toBase91(bytes);
      assert.match(text, /^[#-;=-~]*$/);
      assert.deepEqual(Buffer.from(fromBase91(text)), bytes);
    }
  }
});

test("a packed file unpacks", async () => {
  for (const tightly of [false, true]) {
    const text = await pack(noise(5000), { tightly });
    assert.deepEqual(Buffer.from(await new Response(unpack(text)).arrayBuffer()), noise(5000));
  }
});
