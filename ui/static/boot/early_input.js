// Input that is made before Python is ready. The first tap on a new board is kept for it, and stays
// pressed. Anything else is turned down where the player can see it.

const REFUSAL_MS = 2500;
const EARLY_EVENTS = ["pointerdown", "pointerup", "mousedown", "click", "contextmenu", "wheel", "keydown"];
const GAME_KEYS = /^(.|Enter|Arrow\w+|F2)$/;
// With these in its link, a game comes with its first cell open.
const isOpeningGiven = ["daily", "practice", "x"].some((name) => linkQuery.has(name));
let refusalTimer;
let isPressing = false;
// A busy page hears of input late, so each event's own time is compared with this.
let readyAt = Infinity;

function markFirstTap() {
  const { x, y } = shell.firstTap ?? {};
  const cell = byId("board").querySelector(`[data-x="${x}"][data-y="${y}"][data-state=covered]`);
  if (cell) cell.className = "pressed waiting";
}

// Python calls this too, for a kept tap that was not made on the board that it shows.
shell.refuseInput = () => {
  byId("too-soon").textContent = text("shell.too_soon");
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (byId("too-soon").textContent = ""), REFUSAL_MS);
};

function keepTap({ target, pointerType }) {
  const hasMoved = byId("board").style.transform !== drawn?.transform;
  const isNewBoard = readyAt === Infinity && !hasMoved && !drawn.picture && !isOpeningGiven;
  // The second half of a double tap means no more than the first.
  if (isNewBoard && target.matches(".waiting")) return;
  if (!isNewBoard || shell.firstTap || !target.dataset.x) return shell.refuseInput();
  const [x, y] = [target.dataset.x, target.dataset.y].map(Number);
  const { width, height } = drawn.spec;
  shell.firstTap = { x, y, width, height, touch: pointerType === "touch" };
  markFirstTap();
}

function earlyBoardEvent(event) {
  const { type, ctrlKey, button } = event;
  if (type === "pointerdown") {
    isPressing = true;
    if (drawn?.picture || button === 1 || readyAt < Infinity) shell.refuseInput();
  } else if (type === "mousedown") {
    // The cell would take the focus, and look like the keyboard's cursor.
    event.preventDefault();
  } else if (type === "contextmenu" || (type === "click" && ctrlKey)) {
    event.preventDefault();
    // In flag mode the right button opens.
    (root.dataset.flagMode === "true" ? keepTap : shell.refuseInput)(event);
  } else if (type === "click") {
    keepTap(event);
  } else if (type === "wheel") {
    shell.refuseInput();
  } else if (type === "pointerup") {
    // A finger that slid, as in a pan or a pinch, brings no click.
    const tapBefore = shell.firstTap;
    isPressing = false;
    setTimeout(() => !tapBefore && !shell.firstTap && shell.refuseInput(), 100);
  }
}

function earlyEvent(event) {
  const { type, target, key } = event;
  if (target.closest?.("a")) return;
  event.stopImmediatePropagation();
  if (type === "keydown") {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut ? key === "z" : GAME_KEYS.test(key)) shell.refuseInput();
  } else if (byId("board").contains(target)) {
    earlyBoardEvent(event);
  } else if (type === "click" && target.closest("button")) {
    shell.refuseInput();
  }
}

function takeEarlyInput() {
  const listening = new AbortController();
  const hear = (event) => {
    if (event.timeStamp < readyAt) return earlyEvent(event);
    // Python did not see this press begin, so it will not act on its end.
    if (isPressing) shell.refuseInput();
    listening.abort();
  };
  for (const type of EARLY_EVENTS) addEventListener(type, hear, { capture: true, signal: listening.signal });
}

function endEarlyInput() {
  readyAt = performance.now();
  byId("board").querySelector(".waiting")?.removeAttribute("class");
}
