// The page's handle on the outbox. The worker sends where there is one; otherwise the page does.

function nudgeOutbox(afresh) {
  const worker = controllingWorker();
  worker?.postMessage({ outbox: { afresh } });
  if (!worker || unstored.results.size) drainOutbox(afresh);
}

function controllingWorker() {
  try {
    return navigator.serviceWorker.controller;
  } catch {
    return null;
  }
}

shell.outbox = {
  name: OUTBOX_NAME,
  nudge: nudgeOutbox,
  markSeen,
  noteDecision,
  read: async () => JSON.stringify(await readOutbox()),
  async add(json) {
    const entry = JSON.parse(json);
    // The worker stores it too, and so can send it while this page is busy drawing the win.
    controllingWorker()?.postMessage({ outbox: { entry } });
    const stored = await storeResult(entry);
    nudgeOutbox(false);
    return stored;
  },
};
