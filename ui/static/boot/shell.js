// What must happen before Python can: the theme, the language, a covered board and the first tap.
// The board is laid out as ui/controls/viewport.py would, and ui/browser/board/board_view.py takes its cells over.

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const shell = (window.minesweeperShell = { release: BUILD.release, firstTap: null, mouse: null });

function setting(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`minesweeper.setting.${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
root.dataset.theme = ["light", "dark"].find((name) => name === setting("theme")) ?? systemTheme;
root.dataset.flagMode = setting("flag_mode", true);
root.dataset.skin = setting("skin", "modern");
root.dataset.hand = setting("hand", "right");
root.toggleAttribute("data-panel", setting("side_panel", false) === true);
root.lang = [setting("language"), ...navigator.languages, "en"]
  .map((tag) => String(tag).toLowerCase().split("-")[0])
  .find((language) => language in BUILD.texts);
root.dataset.booting = "";
const texts = BUILD.texts[root.lang];

function translate() {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = texts[element.dataset.text];
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", texts[element.dataset.label]);
  }
}

function likelyBoard() {
  const link = new URLSearchParams(location.search);
  const saved = setting("board", {});
  const candidates = [
    BUILD.levels[link.get("level")],
    ["width", "height", "mines"].map((name) => Number(link.get(name))),
    [saved.width, saved.height, saved.mines],
    BUILD.levels.beginner,
  ];
  const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= 100;
  return candidates.find((size) => size && isSide(size[0]) && isSide(size[1]));
}

function paintBoard() {
  const [width, height, mines] = likelyBoard();
  const level = Object.keys(BUILD.levels).find(
    (name) => String(BUILD.levels[name]) === String([width, height, mines]),
  );
  byId("level-name").textContent = texts[`level.${level ?? "custom"}`];
  byId("mines-left").textContent = mines;

  const view = byId("stage").getBoundingClientRect();
  const fullHeight = byId("field").clientHeight;
  const largest = setting("tile_size", 56);
  const fit = (across, down, room) =>
    Math.min(largest, (view.width - 12) / across, (room - 12) / down);
  const turned =
    fullHeight > view.width && fit(height, width, fullHeight) > 1.1 * fit(width, height, fullHeight);
  const [columns, rows] = turned ? [height, width] : [width, height];
  const tileIn = (room) => Math.floor(fit(columns, rows, room) * devicePixelRatio) / devicePixelRatio;
  const tile = tileIn(view.height);

  const label = texts["cell.label"].replace("{face}", texts["cell.covered"]);
  const cell = (column, row) =>
    `<div role="gridcell" tabindex="-1" data-x="${turned ? row : column}" ` +
    `data-y="${turned ? height - 1 - column : row}" data-state="covered" ` +
    `aria-label="${label.replace("{row}", row + 1).replace("{column}", column + 1)}"></div>`;
  const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
  const board = byId("board");
  board.innerHTML = repeat(rows, (row) => {
    return `<div role="row">${repeat(columns, (column) => cell(column, row))}</div>`;
  });
  board.dataset.shape = JSON.stringify([width, height, turned]);
  const left = (view.width - columns * tile) / 2;
  const keptForCards = Number(getComputedStyle(board).getPropertyValue("--kept-for-cards"));
  const centred = (fullHeight - keptForCards - rows * tileIn(fullHeight)) / 2;
  const top = Math.max(6, Math.min(centred, view.height - rows * tile - 6));
  byId("scorebar").style.setProperty("--gap", `${top - 6}px`);
  byId("strip").style.setProperty("--gap", `${view.height - top - rows * tile - 6}px`);
  board.style.transform = `translate(${left}px, ${top}px) scale(${tile / 40})`;

  shell.stopListening = new AbortController();
  const { signal } = shell.stopListening;
  const keepTap = ({ target, pointerType }) => {
    if (shell.firstTap || !target.dataset.x) return;
    const { x, y } = target.dataset;
    shell.firstTap = { x: Number(x), y: Number(y), width, height, touch: pointerType === "touch" };
    target.className = "pressed waiting";
    signal.onabort = () => target.removeAttribute("class");
  };
  const keepRightClick = (event) => {
    event.preventDefault();
    if (root.dataset.flagMode === "true") keepTap(event);
  };
  const keepClick = (event) => (event.ctrlKey ? keepRightClick : keepTap)(event);
  board.addEventListener("click", keepClick, { signal });
  board.addEventListener("contextmenu", keepRightClick, { signal });
}

shell.fail = async (reason, detail = "") => {
  await parsed;
  if ("ready" in root.dataset || "failed" in root.dataset) return;
  root.dataset.failed = "";
  delete root.dataset.booting;
  byId("app").hidden = true;
  byId("failure").hidden = false;
  byId("failure-reason").textContent = texts[reason];
  byId("failure-detail").textContent = detail;
};

// It can come before Python does. Settings offers it when the player asks.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  shell.installPrompt = event;
});

parsed.then(() => {
  translate();
  // A link to the same address would only scroll if the address has a fragment.
  for (const id of ["retry", "loading-retry"]) byId(id).onclick = () => location.reload();
  byId("failure").hidden = true;
  byId("app").hidden = false;
  byId("flag-mode").setAttribute("aria-pressed", root.dataset.flagMode);
  byId("welcome").hidden = setting("welcomed", false);
  const tipIsDue = root.dataset.flagMode === "true" && !setting("knows_opening", false);
  byId("strip").classList.toggle("expecting", tipIsDue);
  paintBoard();
});
