// Where the mouse is, where it has been, and when the last input came. Noting that here spares a call
// into Python for each movement. Keys act on the cell under the mouse, and ui/game/trace.py keeps its
// path with the game.

const STEPS_IN_A_CELL = 32;
let recording = null;
let stretch = [];

function notePlace(time) {
  const { board, width, height } = recording;
  const { left, top, width: length } = board.getBoundingClientRect();
  const columns = board.firstElementChild.childElementCount;
  const across = ((shell.mouse.clientX - left) * columns) / length;
  const down = ((shell.mouse.clientY - top) * columns) / length;
  const [x, y] = columns === width ? [across, down] : [down, height - across];
  if (x >= 0 && x < width && y >= 0 && y < height) {
    recording.latest = time;
    stretch.push(time, Math.floor(x * STEPS_IN_A_CELL), Math.floor(y * STEPS_IN_A_CELL));
  }
}

function noteMouse({ type, pointerType, clientX, clientY }) {
  if (pointerType !== "mouse") return;
  // Browsers also report a mouse that has not moved, as when a modifier key goes down.
  const moved = clientX !== shell.mouse?.clientX || clientY !== shell.mouse?.clientY;
  shell.mouse = { clientX, clientY, moved };
  if (!recording) return;
  const time = Math.floor(performance.now() - recording.origin);
  // After the first minute the samples thin out, so that a long game stays small.
  const isDue = moved && time - recording.latest >= Math.max(15, time / 4000);
  // A second button comes as a movement that goes nowhere, so that is noted like a click.
  if (isDue || type !== "pointermove" || !moved) notePlace(time);
}
for (const name of ["pointermove", "pointerdown", "pointerup"]) {
  addEventListener(name, noteMouse, true);
}

// An update waits until the player has left the page alone for a while.
shell.lastInput = 0;
for (const name of ["pointermove", "pointerdown", "pointerup", "click", "keydown", "wheel", "focus", "visibilitychange"]) {
  addEventListener(name, () => (shell.lastInput = performance.now()), { capture: true, passive: true });
}

shell.path = {
  // The game's clock is running, and now reads `elapsed`.
  record(width, height, elapsed) {
    const origin = performance.now() - elapsed;
    recording = { board: byId("board"), width, height, origin, latest: -Infinity };
    if (shell.mouse) notePlace(elapsed);
  },
  stop() {
    recording = null;
  },
  take() {
    const text = stretch.join();
    stretch = [];
    return text;
  },
};
