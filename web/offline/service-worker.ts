// Keeps the hosted page's own files, so that it opens offline. It never sees a report.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const CACHE = `radsift ${scope}`;
/** How many milliseconds the server has before the saved copy opens. */
const PATIENCE = 3000;

/** Each file, and how it is told from a maintenance page or a cut-off download. */
const FILES = new Map([
  [scope, /id="radsift-core".*<\/html>/s],
  [`${scope}manifest.webmanifest`, /"start_url"/],
  [`${scope}icon.svg`, /^<svg.*<\/svg>/s],
]);

/** The address under which a request's file is saved. */
function addressOf(request: Request): string {
  const { origin, pathname } = new URL(request.url);
  return origin + pathname.replace(/\/index\.html$/, "/");
}

/** The server's answer if the user should see it: the file, a move, a call to sign in, or a withdrawal. */
async function ask(request: Request): Promise<Response | undefined> {
  const [file, response] = [addressOf(request), await fetch(request)];
  if (response.status === 410 && file === scope) {
    await Promise.all([caches.delete(CACHE), self.registration.unregister()]);
    return response;
  }
  if (response.type === "opaqueredirect" || [401, 403, 407].includes(response.status)) return response;
  const body = await response.text();
  if (!response.ok || !FILES.get(file)?.test(body)) return undefined;
  // The text is no longer in the encoding or of the length that it was sent with.
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  const saved = body.replace("<body ", `<body data-saved="${new Date().toISOString()}" `);
  // A full disk must not keep the page from opening.
  await (await caches.open(CACHE)).put(file, new Response(saved, { headers })).catch(() => undefined);
  return new Response(body, { headers });
}

/** The server comes first, so that nobody keeps screening with outdated models. */
async function respond(request: Request, answer: Promise<Response | undefined>): Promise<Response> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const first = await Promise.race([answer, late]);
  const saved = first ?? (await caches.match(addressOf(request), { cacheName: CACHE }));
  return saved ?? (await answer) ?? fetch(request);
}

const tryToAsk = (request: Request): Promise<Response | undefined> => ask(request).catch(() => undefined);

self.addEventListener("install", (event) => {
  event.waitUntil(Promise.all([...FILES.keys()].map((file) => tryToAsk(new Request(file)))));
  void self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  if (!FILES.has(addressOf(event.request))) return;
  const answer = tryToAsk(event.request);
  // A slow answer is still saved, for the next visit.
  event.waitUntil(answer);
  event.respondWith(respond(event.request, answer));
});

export {};
