// Where ranked results wait, and where their answers wait to be shown. See docs/storage.md.
// The service worker runs this file, and so does the page, for where no worker controls it.

const OUTBOX_NAME = "minesweeper-outbox";
const ANSWERS_KEPT = 30;
// Stands in, until this page closes, for whatever IndexedDB will not take.
const unstored = { results: new Map(), answers: new Map() };

function openOutbox() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(OUTBOX_NAME, 1);
    request.onupgradeneeded = () => {
      for (const name of Object.keys(unstored)) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// A connection for each transaction: none is left to go stale or to block a later upgrade.
async function inOutbox(mode, work) {
  const database = await openOutbox();
  const ended = new AbortController();
  try {
    const transaction = database.transaction(["results", "answers"], mode, { durability: "strict" });
    const outcome = work(transaction.objectStore("results"), transaction.objectStore("answers"));
    // WebKit lets a page frozen for the Back button keep its transaction, which blocks all others.
    const abortIfFrozen = (event) => event.persisted && transaction.abort();
    if (mode === "readonly") transaction.commit();
    else addEventListener("pagehide", abortIfFrozen, { signal: ended.signal });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return outcome;
  } finally {
    ended.abort();
    database.close();
  }
}

function ifPresent(table, id, action) {
  table.get(id).onsuccess = ({ target }) => target.result && action(target.result);
}

function ifAbsent(table, id, action) {
  table.count(id).onsuccess = ({ target }) => target.result || action();
}

// `failed` means that there may be more on disk.
async function readOutbox() {
  let failed = false;
  const stored = await inOutbox("readonly", (...tables) => tables.map((table) => table.getAll()))
    .then((requests) => requests.map((request) => request.result))
    .catch(() => {
      failed = true;
      return [[], []];
    });
  // An entry that this version cannot read is left where it is, and holds up no other.
  const readable = (entry) => entry?.version === 1;
  return {
    failed,
    results: [...stored[0], ...unstored.results.values()].filter(readable),
    answers: [...stored[1], ...unstored.answers.values()].filter(readable),
  };
}

// Adding a result again does nothing, even after it has been answered. True if it is on disk.
async function storeResult(entry) {
  const fresh = { ...entry, version: 1, attempts: 0, failedAt: 0, backoffMs: 0, retryAfterMs: 0 };
  try {
    await inOutbox("readwrite", (results, answers) => {
      ifAbsent(answers, entry.id, () => ifAbsent(results, entry.id, () => results.put(fresh, entry.id)));
    });
    return true;
  } catch {
    unstored.results.set(entry.id, fresh);
    return false;
  }
}

async function storeFailure(entry, failure) {
  if (unstored.results.has(entry.id)) {
    unstored.results.set(entry.id, { ...entry, ...failure });
    return;
  }
  await inOutbox("readwrite", (results) => {
    ifPresent(results, entry.id, (current) => results.put({ ...current, ...failure }, entry.id));
  });
}

// One transaction swaps the result for its answer, so two senders cannot leave two answers.
async function storeAnswer({ id, game, attempts }, reply) {
  const answer = { version: 1, id, game, attempts, seen: false, ...reply };
  if (unstored.results.delete(id)) {
    unstored.answers.set(id, answer);
    return;
  }
  await inOutbox("readwrite", (results, answers) => {
    ifPresent(results, id, () => {
      results.delete(id);
      answers.put(answer, id);
    });
  });
}

async function noteDecision(id, status) {
  const decided = (answer) => (answer.status === status ? answer : { ...answer, status, seen: false });
  if (unstored.answers.has(id)) unstored.answers.set(id, decided(unstored.answers.get(id)));
  await inOutbox("readwrite", (_, answers) => {
    ifPresent(answers, id, (answer) => answers.put(decided(answer), id));
  }).catch(() => {});
}

async function markSeen(ids) {
  for (const answer of unstored.answers.values()) answer.seen ||= ids.includes(answer.id);
  await inOutbox("readwrite", (_, answers) => {
    answers.getAll().onsuccess = ({ target }) => {
      const seen = target.result.filter((answer) => answer.seen || ids.includes(answer.id));
      seen.sort((a, b) => b.game.ended - a.game.ended);
      for (const answer of seen.slice(0, ANSWERS_KEPT)) {
        if (!answer.seen) answers.put({ ...answer, seen: true }, answer.id);
      }
      for (const answer of seen.slice(ANSWERS_KEPT)) answers.delete(answer.id);
    };
  }).catch(() => {});
}
