// The service worker. It keeps one whole build, so that the game starts with no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const BUILD = "stackwell-build-@BUILD@";
const FILES = ["./", `${BUILD}.js`, `${BUILD}.wasm`, `${BUILD}.json`, "icon.svg", "manifest.json"];
const HOME = worker.registration.scope;
const CACHE = `${HOME} ${BUILD}`;
/** How many milliseconds the network has to offer a newer page. */
const PATIENCE = 3000;

/** @returns {Promise<void>} */
async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function forgetOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${HOME} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The page comes from the network when it can, since it names the build. All else is the build's own.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const isPage = [HOME, `${HOME}index.html`].includes(request.url.replace(/[?#].*/, ""));
  if (isPage) {
    const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined);
    /** @type {Promise<undefined>} */
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const page = await Promise.race([fresh, late]);
    if (page?.ok) return page;
  }
  return (await caches.match(isPage ? HOME : request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderBuilds()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
