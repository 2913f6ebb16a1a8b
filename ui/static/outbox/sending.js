// When a waiting result is sent, and what counts as an answer. The server takes the same log any
// number of times and counts it once, so sending twice is safe; dropping one is not.

const FIRST_BACKOFF_MS = 800;
// With the page's once-a-second nudge, this keeps attempts under 15 s apart.
const LONGEST_BACKOFF_MS = 13_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
const TIMEOUT_MS = 10_000;
const SLOWEST_UPLOAD_BYTES_PER_MS = 5;
const RETRIES_AT_ONCE = 4;

const outboxNews = new BroadcastChannel(OUTBOX_NAME);
const beingSent = new Map();
// Kept here as well as on disk, so that a full disk cannot turn retries into a flood.
const lastFailures = new Map();
let backoffLiftedAt = 0;
let retryTimer;

function msUntilDue(entry) {
  const { failedAt, backoffMs, retryAfterMs } = entry;
  const waited = Date.now() - failedAt;
  // If the last failure is dated in the future, the device's clock was put back.
  if (waited < 0) return 0;
  return Math.max(retryAfterMs, failedAt < backoffLiftedAt ? 0 : backoffMs) - waited;
}

function retryAfterMs(response) {
  const header = response?.headers.get("Retry-After") ?? "";
  const now = Date.parse(response?.headers.get("Date")) || Date.now();
  const wait = /^\d+$/.test(header) ? header * 1000 : Date.parse(header) - now;
  return Math.min(LONGEST_RETRY_AFTER_MS, Math.max(0, wait || 0));
}

// Only our own JSON is final: a proxy's error page or a captive portal's 200 is not.
function finalReply(status, body) {
  if (status === 200 && ["won", "lost"].includes(body?.outcome)) return { verdict: body };
  const refused = status >= 400 && status < 500 && status !== 408 && status !== 429;
  return refused && typeof body?.error?.code === "string" ? { error: body.error.code } : null;
}

function send({ url, ticket, body }) {
  const signal = AbortSignal.timeout(Math.ceil(TIMEOUT_MS + body.length / SLOWEST_UPLOAD_BYTES_PER_MS));
  const post = (body, headers) => fetch(url, { method: "POST", headers, body, signal });
  // To another origin, headers would cost a preflight inside the ranked time.
  if (!url.startsWith(`${location.origin}/`)) {
    return post(JSON.stringify({ ...JSON.parse(body), ticket }));
  }
  return post(body, { "Content-Type": "application/json", Authorization: `Bearer ${ticket}` });
}

async function attempt(entry) {
  const startedAt = Date.now();
  let response, reply;
  try {
    response = await send(entry);
    reply = finalReply(response.status, await response.json());
    if (reply) await storeAnswer(entry, reply);
  } catch {
    reply = null;
  }
  if (reply) {
    lastFailures.delete(entry.id);
    return;
  }
  const ceiling = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** entry.attempts);
  const failedAt = Date.now();
  // Time spent waiting for a reply counts towards the backoff.
  const backoff = ceiling * (0.5 + Math.random() / 2) - Math.max(0, failedAt - startedAt);
  const failure = {
    attempts: entry.attempts + 1,
    failedAt,
    backoffMs: Math.max(FIRST_BACKOFF_MS / 4, backoff),
    retryAfterMs: retryAfterMs(response),
  };
  lastFailures.set(entry.id, failure);
  await storeFailure(entry, failure).catch(() => {});
}

function withLastFailure(entry) {
  const failure = lastFailures.get(entry.id);
  return failure?.attempts > entry.attempts ? { ...entry, ...failure } : entry;
}

// Starts what is due. Each attempt that ends calls this again, for the ones that had to wait.
async function sendDue() {
  const sendingBefore = new Set(beingSent.keys());
  const waiting = (await readOutbox()).results
    .filter(({ id }) => !sendingBefore.has(id) && !beingSent.has(id))
    .map(withLastFailure)
    .sort((a, b) => a.failedAt - b.failedAt);
  let nextDue = Infinity;
  for (const entry of waiting) {
    if (msUntilDue(entry) > 0) {
      nextDue = Math.min(nextDue, msUntilDue(entry));
    } else if (entry.attempts === 0 || beingSent.size < RETRIES_AT_ONCE) {
      // A first attempt never waits its turn: its delay would be added to the ranked time.
      const sending = attempt(entry).then(() => {
        beingSent.delete(entry.id);
        outboxNews.postMessage(entry.id);
        return sendDue();
      });
      beingSent.set(entry.id, sending);
    }
  }
  clearTimeout(retryTimer);
  if (nextDue < Infinity) retryTimer = setTimeout(sendDue, nextDue);
}

// `afresh` is for when the connection may have come back; a Retry-After holds even then.
// Resolves, with whether any result may still wait, once nothing is being sent.
async function drainOutbox(afresh = false) {
  if (afresh) backoffLiftedAt = Date.now();
  await sendDue();
  while (beingSent.size) await Promise.all(beingSent.values());
  const { results, failed } = await readOutbox();
  return failed || results.length > 0;
}
