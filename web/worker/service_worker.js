// Serves one whole build of the app from a cache, with or without the relay.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Filled in by build.js: the build's name, and the hash of each of its files. */
const { name, files } = /** @type {{name: string, files: Record<string, string>}} */ (JSON.parse('BUILD'));

/** These are large, so each is kept only once it has been needed. */
const ON_DEMAND = ['/diagram_worker.js', '/editor.js', '/maths_worker.js'];

/** @param {string} path */
const checked = (path) => new Request(path, { integrity: files[path] });

// A file of any other build fails its hash, and with it the whole installation.
async function install() {
  const cache = await caches.open(name);
  await cache.addAll(Object.keys(files).filter((path) => !ON_DEMAND.includes(path)).map(checked));
}

async function activate() {
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
  await worker.clients.claim();
}

/** @param {Request} request @param {string} path */
async function respond(request, path) {
  const cached = await caches.match(path, { cacheName: name });
  if (cached || !ON_DEMAND.includes(path)) return cached ?? fetch(request);
  const cache = await caches.open(name);
  // The relay may have a newer build by now, or the disk no room.
  await cache.add(checked(path)).catch(() => {});
  return (await cache.match(path)) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('message', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || !(pathname in files)) return;
  event.respondWith(respond(event.request, pathname));
});
