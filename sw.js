// The service worker. The build puts `BUILD` and the files of ui/static/worker in front of this.

addEventListener("install", (event) => event.waitUntil(installVersion()));

addEventListener("activate", (event) => {
  event.waitUntil(dropOtherVersions().then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const file = siteFile(event.request);
  if (file) event.respondWith(fromCache(file, event.request));
});

addEventListener("message", (event) => {
  // A page asks for this between games; until then a new version only waits.
  if (event.data === "activate") event.waitUntil(skipWaiting());
});
