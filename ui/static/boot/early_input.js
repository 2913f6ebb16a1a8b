// Input that is made before Python is ready. The first tap on a new board is kept for it, and stays
// pressed. Anything else is turned down where the player can see it.

const REFUSAL_MS = 2500;
const TAP_SLOP = 10;
const EARLY_EVENTS = [
  ...["pointerdown", "pointerup", "pointercancel", "mousedown", "click"],
  ...["contextmenu", "wheel", "keydown"],
];
const GAME_KEYS = /^(.|Enter|Arrow\w+|F2)$/;
// With these in its link, a game comes with its first cell open.
const isOpeningGiven = ["daily", "practice", "x"].some((name) => linkQuery.has(name));
let refusalTimer;
// How each press on the board that is still down began. Python will not act on its end.
const earlyPresses = new Map();
let playTap;
// A busy page hears of input late, so each event's own time is compared with this.
let readyAt = Infinity;

function markFirstTap() {
  const { x, y } = shell.firstTap ?? {};
  const cell = byId("board").querySelector(`[data-x="${x}"][data-y="${y}"][data-state=covered]`);
  if (cell) cell.className = "pressed waiting";
}

function refuseInput() {
  byId("too-soon").textContent = text("shell.too_soon");
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (byId("too-soon").textContent = ""), REFUSAL_MS);
}

// Python calls this once it has the game. `play` says whether a tap was made on that game's board.
shell.handTapsTo = (play) => {
  playTap = (tap) => play(tap) || refuseInput();
  if (shell.firstTap) playTap(shell.firstTap);
};

function keepTap({ target, pointerType }) {
  if (drawn.picture || isOpeningGiven || !target.dataset.x) return refuseInput();
  const [x, y] = [target.dataset.x, target.dataset.y].map(Number);
  if (shell.firstTap) {
    // The second half of a double tap means no more than the first.
    if (x !== shell.firstTap.x || y !== shell.firstTap.y) refuseInput();
    return;
  }
  const { width, height } = drawn.spec;
  shell.firstTap = { x, y, width, height, touch: pointerType === "touch" };
  if (playTap) playTap(shell.firstTap);
  else markFirstTap();
}

// Taps are told from the pointer's own events, since a touch brings no click once Python listens.
function endEarlyPress({ type, pointerId, pointerType, target, clientX, clientY }) {
  const press = earlyPresses.get(pointerId);
  earlyPresses.delete(pointerId);
  const stayed = Math.hypot(clientX - press.clientX, clientY - press.clientY) <= TAP_SLOP;
  const isTap = type === "pointerup" && (stayed || (pointerType === "mouse" && target === press.target));
  // In flag mode the right button opens too.
  const opens = (press.button === 0 && !press.ctrlKey) || (press.button !== 1 && root.dataset.flagMode === "true");
  if (isTap && opens) return keepTap(press);
  // The other finger of a pinch is no tap either.
  earlyPresses.clear();
  refuseInput();
}

function earlyBoardEvent(event) {
  const { type, pointerId, pointerType, target, clientX, clientY, button, ctrlKey } = event;
  if (type === "pointerdown") {
    earlyPresses.set(pointerId, { pointerType, target, clientX, clientY, button, ctrlKey });
    if (drawn.picture) refuseInput();
  } else if (type === "mousedown" || type === "contextmenu") {
    // On the first, the cell would take the focus, and look like the keyboard's cursor.
    event.preventDefault();
  } else if (type === "click" && event.detail === 0) {
    // A screen reader clicks without pressing.
    keepTap(event);
  } else if (type === "wheel") {
    refuseInput();
  }
}

function earlyEvent(event) {
  const { type, target, key } = event;
  if (target.closest?.("a")) return;
  event.stopImmediatePropagation();
  if (type === "keydown") {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut ? key === "z" : GAME_KEYS.test(key)) refuseInput();
  } else if (byId("board").contains(target)) {
    earlyBoardEvent(event);
  } else if (type === "click" && target.closest("button")) {
    refuseInput();
  }
}

function takeEarlyInput() {
  const listening = new AbortController();
  const hear = (event) => {
    const isRelease = event.type === "pointerup" || event.type === "pointercancel";
    if (isRelease && earlyPresses.has(event.pointerId)) endEarlyPress(event);
    else if (event.timeStamp < readyAt) earlyEvent(event);
    else if (event.type === "pointerdown" && event.isPrimary) listening.abort();
  };
  for (const type of EARLY_EVENTS) addEventListener(type, hear, { capture: true, signal: listening.signal });
}

function endEarlyInput() {
  readyAt = performance.now();
  byId("board").querySelector(".waiting")?.removeAttribute("class");
}
