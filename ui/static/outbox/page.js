// The page's handle on the outbox. The worker sends where there is one; otherwise the page does.

// An update waits for the old worker to stop, and any message would start it again.
let leavingWorker = null;
const sendingWorker = () => (controllingWorker() === leavingWorker ? null : controllingWorker());

function nudgeOutbox(afresh) {
  const worker = sendingWorker();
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
  letWorkerGo() {
    leavingWorker = controllingWorker();
  },
  markSeen,
  noteDecision,
  read: async () => JSON.stringify(await readOutbox()),
  async add(json) {
    const entry = JSON.parse(json);
    // The worker stores it too, and so can send it while this page is busy drawing the win.
    sendingWorker()?.postMessage({ outbox: { entry } });
    const stored = await storeResult(entry);
    nudgeOutbox(false);
    return stored;
  },
};
