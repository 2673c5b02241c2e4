// PDF, Word, RTF, CDA and HTML in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { dropFiles, openPage, parseLines, ROOT, radsift, settled, verdicts } from "./harness/index.js";
import { click, download, exportOf, openFiles, rows, scratchFile } from "./harness/worklist.js";

const sample = (name) => join(ROOT, "crates/documents/tests/data", name);
const reportBox = (page) => page.getByRole("textbox", { name: "Report text" });

const DOCUMENTS = [
  "libreoffice.pdf",
  "libreoffice.docx",
  "libreoffice.rtf",
  "libreoffice.html",
  "chromium.pdf",
  "restricted.pdf",
  "form.pdf",
].map(sample);

const CDA = `<ClinicalDocument><title>CT chest</title><recordTarget><patientRole><id root="1.2" extension="C77"/></patientRole></recordTarget>
  <component><section><title>Findings</title><text>14 mm nodule in the right upper lobe</text></section></component></ClinicalDocument>`;

function carriers() {
  const data = (name) => readFileSync(sample(name), "base64");
  const resource = {
    resourceType: "DiagnosticReport",
    id: "F1",
    status: "final",
    presentedForm: [{ data: data("pandoc.docx") }],
  };
  return [
    scratchFile(
      "a.hl7",
      `MSH|^~\\&\rPID|1||H7\rOBR|1||H1\rOBX|1|ED|||^AP^PDF^Base64^${data("ghostscript.pdf")}||||||F\r`,
    ),
    scratchFile("a.json", JSON.stringify(resource)),
    scratchFile(
      "a.csv",
      exportOf([["T1", "T7", "2025-03-14", "CT chest", "<p>No effusion</p><p>Lung mass</p>"]]),
    ),
    scratchFile("a.xml", CDA),
  ];
}

async function importDetails(page) {
  await rows(page);
  await click(page, "Import details");
  return page.getByRole("dialog").textContent();
}

/** Counts the modules that the worker compiles on the spot, as it does only the document readers. */
async function countCompiles(page) {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, args) {
        self.compiled++;
        return new Module(...args);
      },
    });
  });
  return () => worker.evaluate(() => self.compiled);
}

test("the Report view reads each document as the binary does, and loads the readers once, when needed", async (t) => {
  const page = await openPage(t);
  const compiled = await countCompiles(page);
  for (const [at, file] of [
    scratchFile("plain.txt", "Liver metastases."),
    ...DOCUMENTS,
    ...carriers(),
  ].entries()) {
    await reportBox(page).fill("");
    await dropFiles(page, file);
    await page.waitForFunction(() => document.querySelector("textarea").value);
    await settled(page);
    const [{ text, conditions }] = parseLines(radsift("classify", file, "--why"));
    assert.equal(await reportBox(page).inputValue(), text, file);
    const shown = await verdicts(page);
    for (const [name, { verdict }] of Object.entries(conditions)) {
      assert.equal(/^flagged/i.test(shown[name]), verdict === "flagged", `${file}: ${name}`);
    }
    assert.equal(await compiled(), Math.min(at, 1));
  }
});

test("the worklist has the binary's patients, dates and verdicts for documents", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  const files = [...DOCUMENTS, ...carriers()];
  await openFiles(page, ...files);
  const [names, ...lines] = readFileSync(await download(page, /^Results/), "utf8")
    .trim()
    .split(/\r?\n/);
  const expected = radsift("classify", ...files, "--format", "csv")
    .trim()
    .split(/\r?\n/)
    .slice(1);
  assert.match(names, /^id,patient,date/);
  assert.equal(lines.length, expected.length);
  for (const line of expected) {
    const named = line.replace(/^[^,]*/, (id) => basename(id));
    assert.ok(
      lines.some((own) => own.startsWith(named)),
      named,
    );
  }
});

test("a document with an unread part is explained, not shown as if it were whole", async (t) => {
  const page = await openPage(t);
  await dropFiles(page, sample("scanned-page.pdf"));
  assert.match(await importDetails(page), /on page 3 was not read, because it is a scan/);
  await page.keyboard.press("Escape");

  const other = await openPage(t);
  await dropFiles(other, ...["scan.pdf", "password.pdf", "libreoffice.doc", "form.pdf"].map(sample));
  assert.match(await importDetails(other), /scan with no text.*encrypted.*old Word document/s);
});

test("readers that panic cost their own document, and the worker lives on", async (t) => {
  // A module whose `radsift_request` is `unreachable`, as a panic is.
  const name = [...Buffer.from("radsift_request")];
  const sections = [
    [1, 1, 0x60, 0, 0],
    [3, 1, 0],
    [7, 1, name.length, ...name, 0, 0],
    [10, 1, 3, 0, 0, 0x0b],
  ];
  const trap = Buffer.from([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...sections.flatMap(([id, ...body]) => [id, body.length, ...body]),
  ]);
  const page = await openPage(t);
  const [worker] = page.workers();
  await worker.evaluate(
    (bytes) => {
      const { Instance } = WebAssembly;
      WebAssembly.Instance = new Proxy(Instance, {
        construct() {
          WebAssembly.Instance = Instance;
          return new Instance(new WebAssembly.Module(Uint8Array.from(bytes)));
        },
      });
    },
    [...trap],
  );
  await dropFiles(page, sample("libreoffice.pdf"), sample("form.pdf"));
  assert.match((await rows(page)).join(), /^0041733/);
  assert.match(await importDetails(page), /libreoffice.pdf.*the reader failed/s);
  assert.deepEqual(page.workers(), [worker]);
});
