import { createHash } from "node:crypto";

function hash(source) {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/**
 * The policy that lets the page run its own inline code and make no request. A hosted page may also
 * load its manifest, icon and service worker. The screening worker comes from a blob in both builds,
 * because only then does it inherit this policy.
 */
export function contentSecurityPolicy({ script, style, hosted }) {
  const own = hosted ? " 'self'" : "";
  return [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    `worker-src blob:${own}`,
    `img-src data:${own}`,
    ...(hosted ? ["manifest-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
