// The service worker. It keeps one whole build, so that the game starts with no network.
//
// It stores only the files listed here, and only as it is installed. So no address that a player has visited,
// which may hold a room's code or a shared game, is ever kept.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const BUILD = "stackwell-build-@BUILD@";
const HOME = worker.registration.scope;
const CACHE = `${HOME} ${BUILD}`;
/** All that the page needs. */
const FILES = [
  `${BUILD}.js`,
  `${BUILD}.wasm`,
  `${BUILD}.json`,
  "manifest.json",
  "icon.svg",
  "icon-192.png",
  "icon-512.png",
  "icon-maskable.png",
  "apple-touch-icon.png",
].map((name) => HOME + name);
/** How many milliseconds the network has to offer a newer page. */
const PATIENCE = 3000;

/**
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  // Some servers answer for a missing file with their front page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html") ?? false;
  if (!response.ok || isPage !== (address === HOME)) throw new Error(`The site lacks ${address}.`);
  return response;
}

/**
 * Stores the build. If the site is halfway through an upgrade this fails, and the last build stays in use
 * until a later visit tries again.
 * @returns {Promise<void>}
 */
async function keep() {
  const page = await download(HOME);
  const text = await page.text();
  if (!text.includes(BUILD)) throw new Error("The page is of another build.");
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map(async (address) => cache.put(address, await download(address))));
  // A new response, since a browser will not show one that a redirect led to.
  await cache.put(HOME, new Response(text, { headers: page.headers }));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function forgetOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${HOME} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} address
 * @returns {Promise<Response | undefined>}
 */
function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/**
 * The page names the build, so it comes from the network when it can. So does the news that the site has moved.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function newestPage(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const page = await Promise.race([fresh.catch(() => undefined), late]);
  if (page?.ok || page?.type === "opaqueredirect") return page;
  return (await kept(HOME)) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(newestPage(request));
  } else if (FILES.includes(address)) {
    event.respondWith(kept(address).then((file) => file ?? fetch(request)));
  } else if (address.startsWith(`${HOME}stackwell-build-`)) {
    // A newer build's file. The browser may still hold what the server answered before it was uploaded.
    event.respondWith(fetch(address, { cache: "no-cache" }));
  }
});
