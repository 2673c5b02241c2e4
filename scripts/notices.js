// radsift's licence, and the notices that its libraries' licences ask for.
//
//   node scripts/notices.js page|binary

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { libraries } from "./libraries.js";

const NOTICE = /^(licen[cs]e|copying|copyright|notice)(?!.*\.rs$)/i;
const RULE = "-".repeat(72);

/** A library's licence files, also for code that it vendors. Where it offers MIT, that is the licence taken. */
function texts({ folder, licence }) {
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => NOTICE.test(basename(path)) && !/^(tests|examples|benches)\b/.test(path))
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
  const takesMit = /MIT OR|OR MIT(?!-)/.test(licence) && files.some((path) => /mit(\.\w+)?$/i.test(path));
  const taken = files.filter((path) => !(takesMit && /apache/i.test(path)));
  return taken.map((path) => readFileSync(join(folder, path), "utf8").replaceAll("\r", "").trim());
}

const withoutFile = ({ authors, name, licence }) =>
  `By ${authors.join(", ") || `the authors of ${name}`}, under ${licence}. The package holds no licence file.`;

export function notices(product) {
  const users = new Map();
  for (const library of libraries(product)) {
    const own = texts(library);
    for (const text of new Set(own.length > 0 ? own : [withoutFile(library)])) {
      users.set(text, [
        ...(users.get(text) ?? []),
        `${library.name} ${library.version} (${library.licence})`,
      ]);
    }
  }
  const entries = [...users].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  const lead =
    "radsift includes the Rust standard library (copyright the Rust Project contributors, MIT OR Apache-2.0) and the libraries below.";
  return `${[`radsift\n\n${readFileSync("LICENSE", "utf8").trim()}`, lead, ...entries].join(`\n\n${RULE}\n`)}\n`;
}

if (import.meta.filename === process.argv[1]) process.stdout.write(notices(process.argv[2]));
