// Keeps the hosted page's own files, so that it opens offline. It never sees a report.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const CACHE = `radsift ${scope}`;
const FILES = ["", "manifest.webmanifest", "icon.svg"].map((name) => new URL(name, scope).href);

/** The cached address that answers a request, if it asks for one of the page's files. */
function ownFile(request: Request): string | undefined {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  return FILES.find((file) => file === address);
}

/** The server's copy comes first, so that nobody keeps screening with outdated models. */
async function freshOrCached(request: Request, file: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const fresh = await fetch(request).catch(() => Response.error());
  if (!fresh.ok) return (await cache.match(file)) ?? fresh;
  await cache.put(file, fresh.clone());
  return fresh;
}

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
  void self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const file = ownFile(event.request);
  if (file) event.respondWith(freshOrCached(event.request, file));
});

export {};
