import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * Serves a folder on loopback under `prefix` until the test ends, and records each address asked for.
 * `answerWith` takes a function of the response that answers in its place, or nothing to go back.
 */
export async function serve(t, folder, prefix = "/") {
  const requested = [];
  let override;
  const server = createServer(async (request, response) => {
    requested.push(request.url);
    if (override) return override(response, request);
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body =
      path.startsWith(prefix) && (await readFile(join(folder, path.slice(prefix.length))).catch(() => false));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)], "Cache-Control": "no-store" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  t.after(stop);
  const answerWith = (answer) => {
    override = answer;
  };
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, requested, stop, answerWith };
}
