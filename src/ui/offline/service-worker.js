// The build puts `RELEASE` before this: its version, its files, its entry script and the security policy.

const { scope } = self.registration;
// Caches belong to the origin, which may hold other copies of Assay under other paths.
const FAMILY = `assay ${scope} `;
const CACHE = FAMILY + RELEASE.version;

const HEADERS = {
  // These two let workers share a table's memory rather than copy it.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  // A worker takes its policy from a header, never from the page.
  'Content-Security-Policy': RELEASE.policy,
};

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: 'no-cache' })));
  const page = await (await cache.match(scope)).text();
  if (!page.includes(RELEASE.entry)) throw new Error('The host still serves the page of another release.');
  await self.skipWaiting();
}

async function respond(request) {
  const url = request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
  const own = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  // A tab that was opened before an update still asks for the parts of its own release.
  const found = own ?? (url.startsWith(`${scope}assets/`) && (await caches.match(url, { ignoreVary: true })));
  if (!found && request.mode === 'navigate') return fetch(request);
  const response = found || (await fetch(request));
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  return new Response(response.body, { headers });
}

/** When a tab of this release is the only one, nothing needs another. */
async function dropOtherReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  const tabs = (await self.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  await Promise.all(names.map((name) => caches.delete(name)));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
// A tab that opens says which entry script it runs.
self.addEventListener('message', (event) => {
  if (event.data === scope + RELEASE.entry) event.waitUntil(dropOtherReleases());
});
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});
