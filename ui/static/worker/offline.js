// The offline copy of the site. The runtime has a cache of its own, which outlasts app versions.

const SCOPE = registration.scope;
const CACHE_PREFIX = `minesweeper ${SCOPE} `;
const APP_CACHE = `${CACHE_PREFIX}app ${BUILD.version}`;
const RUNTIME_CACHE = `${CACHE_PREFIX}runtime`;
const PAGE = "./";

// The integrity check refuses a cut-off file, a captive portal's page, or a newer deploy's file.
// The page has just downloaded most of these, so the browser's own copy is tried first.
async function fetchVerified(file, integrity) {
  const response = await fetch(file, { integrity, cache: "force-cache" }).catch(() =>
    fetch(file, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
  return response;
}

// Some hosts add to HTML as they serve it, so the page is checked by its stamp instead.
async function fetchPage() {
  const response = await fetch("index.html", { cache: "no-cache" });
  const html = await response.text();
  if (!html.includes(BUILD.version)) throw new Error("the page is of another version");
  // A new response, because one that was redirected may not answer a navigation.
  return new Response(html, { headers: response.headers });
}

async function fillCache(name, files) {
  const cache = await caches.open(name);
  const fill = async ([file, integrity]) => {
    if (!(await cache.match(file))) await cache.put(file, await fetchVerified(file, integrity));
  };
  await Promise.all(Object.entries(files).map(fill));
  return cache;
}

// If anything fails, this worker is thrown away and the old one goes on. The files that did arrive
// are kept for the next attempt; nothing is served from them until all are there.
async function installVersion() {
  const [page, appCache] = await Promise.all([
    fetchPage(),
    fillCache(APP_CACHE, BUILD.app),
    fillCache(RUNTIME_CACHE, BUILD.runtime),
  ]);
  await appCache.put(PAGE, page);
}

// A page holds all its code in memory once it has started, so other open tabs lose nothing.
async function dropOtherVersions() {
  // A still newer version may be filling its caches; it tidies up when its own turn comes.
  if (registration.installing) return;
  for (const name of await caches.keys()) {
    const current = name === APP_CACHE || name === RUNTIME_CACHE;
    if (name.startsWith(CACHE_PREFIX) && !current) await caches.delete(name);
  }
  const runtime = await caches.open(RUNTIME_CACHE);
  for (const request of await runtime.keys()) {
    if (!(request.url.slice(SCOPE.length) in BUILD.runtime)) await runtime.delete(request);
  }
}

// The cached file that a request is for, if any. The API's routes are never among them.
function siteFile(request) {
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return null;
  const [file] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (file === "" || file === "index.html") return PAGE;
  return Object.hasOwn(BUILD.app, file) || Object.hasOwn(BUILD.runtime, file) ? file : null;
}

async function fromCache(file, request) {
  const cacheName = file in BUILD.runtime ? RUNTIME_CACHE : APP_CACHE;
  return (await caches.match(file, { cacheName, ignoreVary: true })) ?? fetch(request);
}
