// The service worker: the offline copy of the site, and the outbox of ranked results.
// The build puts `BUILD`, ui/static/worker/offline.js and the outbox's scripts in front of this.

addEventListener("install", (event) => {
  // Browsers without static routes send everything through the fetch handler, which also works.
  event.waitUntil(routeApiPastWorker(event).catch(() => {}));
  event.waitUntil(installVersion());
});

addEventListener("activate", (event) => {
  event.waitUntil(dropOtherVersions().then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const file = siteFile(event.request);
  if (file) event.respondWith(fromCache(file, event));
});

addEventListener("message", (event) => {
  // A page asks for this between games; until then a new version only waits.
  if (event.data === "activate") event.waitUntil(skipWaiting());
  if (event.data?.outbox) event.waitUntil(serveOutbox(event.data.outbox));
});

addEventListener("sync", (event) => {
  // Rejecting makes the browser try the sync again later, even with no page open.
  const failIfAny = (waiting) => waiting && Promise.reject(new Error("results still wait"));
  event.waitUntil(drainOutbox(true).then(failIfAny));
});

// A request to the API need not wait for this worker to start. And in Chromium, one that wakes a
// worker which is stopping for an update holds that update back for up to five minutes.
async function routeApiPastWorker(event) {
  const conditions = [{ urlPattern: "api/*" }, { not: { urlPattern: "*" } }];
  await event.addRoutes(conditions.map((condition) => ({ condition, source: "network" })));
}

async function serveOutbox({ entry, afresh }) {
  if (entry) await storeResult(entry);
  const drained = drainOutbox(afresh);
  // Missing in Safari and Firefox, and refused where the player has turned it off.
  if (entry || afresh) await registration.sync?.register(OUTBOX_NAME).catch(() => {});
  await drained;
}

// A worker's timers die with it, so each start looks at the outbox, unless it is only installing.
if (self.serviceWorker?.state === "activated" || !self.serviceWorker) drainOutbox();
