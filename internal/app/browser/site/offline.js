// The service worker, which keeps one whole version of the site for use offline.
// The build puts the constants version and files before this line.

// Sites under other paths of the same host share the caches.
const prefix = `taquin ${registration.scope} `;
const name = prefix + version;

async function install() {
  const cache = await caches.open(name);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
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
