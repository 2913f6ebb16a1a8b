// The offline copy of the site. Files in folders that are named by their content share one cache,
// which outlasts versions, so an update fetches only those that changed.

const SCOPE = registration.scope;
const CACHE_PREFIX = `minesweeper ${SCOPE} `;
const VERSION_CACHE = `${CACHE_PREFIX}app ${BUILD.version}`;
const LASTING_CACHE = `${CACHE_PREFIX}runtime`;
const PAGE = "./";
let refilling = null;

const cacheOf = (file) => (/^(app|runtime)\//.test(file) ? LASTING_CACHE : VERSION_CACHE);
const isOurs = (file) => Object.hasOwn(BUILD.code, file) || BUILD.extras.includes(file);

// The integrity check refuses code that is cut off, a captive portal's page, or a newer deploy's file.
// The page has just downloaded most of these, so the browser's own copy is tried first.
async function fetchCode(file) {
  const integrity = BUILD.code[file];
  const response = await fetch(file, { integrity, cache: "force-cache" }).catch(() =>
    fetch(file, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
  return response;
}

// Hosts recompress pictures and fonts, so these have no hash to match. None of them is HTML.
async function fetchExtra(file) {
  const response = await fetch(file);
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || isPage) throw new Error(`${file}: HTTP ${response.status}`);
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

const cachedCopy = (file) => caches.match(file, { cacheName: cacheOf(file), ignoreVary: true });

async function keep(file) {
  if (await cachedCopy(file)) return;
  const fetchFile = file === PAGE ? fetchPage : file in BUILD.code ? fetchCode : fetchExtra;
  const response = await fetchFile(file);
  await (await caches.open(cacheOf(file))).put(file, response);
}

// If any code fails, this worker is thrown away and the old one goes on. The files that did arrive
// are kept for the next attempt. The game plays without the extras, so they may fail.
async function installVersion() {
  const extras = Promise.allSettled(BUILD.extras.map(keep));
  await Promise.all([PAGE, ...Object.keys(BUILD.code)].map(keep));
  await extras;
}

// A page holds all its code in memory once it has started, so other open tabs lose nothing.
async function dropOtherVersions() {
  // A still newer version may be filling its caches; it tidies up when its own turn comes.
  if (registration.installing || registration.waiting) return;
  for (const name of await caches.keys()) {
    const current = name === VERSION_CACHE || name === LASTING_CACHE;
    if (name.startsWith(CACHE_PREFIX) && !current) await caches.delete(name);
  }
  const lasting = await caches.open(LASTING_CACHE);
  for (const request of await lasting.keys()) {
    if (!isOurs(request.url.slice(SCOPE.length))) await lasting.delete(request);
  }
}

// The cached file that a request is for, if any. The API's routes are never among them.
function siteFile(request) {
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return null;
  const [file] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (file === "" || file === "index.html") return PAGE;
  return isOurs(file) ? file : null;
}

// If the cache has lost one file it may have lost others, which this page may never ask for.
async function refill() {
  refilling ??= installVersion().catch(() => {});
  await refilling;
  refilling = null;
}

async function fromCache(file, event) {
  const copy = await cachedCopy(file);
  if (!copy) event.waitUntil(refill());
  return copy ?? fetch(event.request);
}
