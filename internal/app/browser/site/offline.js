// The service worker, which keeps one whole version of the site for use offline.
// The build puts the constants version and digests, which are by address, before this line.

// Sites under other paths of the same host share the caches.
const prefix = `taquin ${registration.scope} `;
const name = prefix + version;

/** A file of another version fails its digest, and with that the install, which the next visit tries again. */
async function download([address, integrity]) {
  const checked = (url) => fetch(url, { cache: "no-cache", integrity });
  // A query may get past a CDN's old copy.
  const response = await checked(address).catch(() => checked(`${address}?${version}`));
  return [address, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } })];
}

async function install() {
  const files = await Promise.all(Object.entries(digests).map(download));
  const cache = await caches.open(name);
  await Promise.all(files.map((file) => cache.put(...file)));
  // An open page has all its scripts already, so the new version can serve the next load.
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((other) => other.startsWith(prefix) && other !== name);
  await Promise.all(old.map((other) => caches.delete(other)));
  await clients.claim();
}

async function respond(request) {
  const url = new URL(request.url);
  // The page is kept under its folder's name, as many hosts redirect index.html there.
  const path = url.origin + url.pathname.replace(/index\.html$/, "");
  return (await caches.match(path, { cacheName: name, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
