// Draws the board before Python can: a saved game's picture, or else covered cells.
// It is laid out as ui/controls/viewport.py would, and ui/browser/board/board_view.py takes it over.

const CELL_PIXELS = 40;
const MARGIN = 6;
const FLAT_BOARD = 1.7;
const LARGE_BOARD_CELLS = 1200;
const STATES = { ".": "covered", F: "flag", "?": "question", "@": "exploded" };
let clockTimer;
// What is on the screen: its `spec`, its `picture` if it has one, and the board's `transform`.
let drawn = null;

function likelySpec() {
  if (linkQuery.has("daily")) return BUILD.dailySize;
  const [width, height, mines] = ["width", "height", "mines"].map((name) => Number(linkQuery.get(name)));
  const candidates = [BUILD.levels[linkQuery.get("level")], { width, height, mines }, setting("board")];
  const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= 100;
  return candidates.find((spec) => isSide(spec?.width) && isSide(spec.height)) ?? BUILD.levels.beginner;
}

// As `Zooms.carry_over` in ui/game/zooms.py gives it.
function firstView({ width, height }) {
  const zoom = preference(`zoom.${width}x${height}`);
  return Number.isFinite(zoom) ? [zoom, width / 2, height / 2] : null;
}

function levelOf(spec) {
  const isLevel = (name) => Object.entries(BUILD.levels[name]).every(([key, value]) => spec[key] === value);
  return Object.keys(BUILD.levels).find(isLevel) ?? "custom";
}

function layOut({ width, height }, view) {
  const { clientWidth: roomWidth, clientHeight: roomHeight } = byId("stage");
  const fullHeight = byId("field").clientHeight;
  const largest = setting("tile_size", 56);
  const fit = (across, down, room) =>
    Math.min(largest, (roomWidth - 2 * MARGIN) / across, (room - 2 * MARGIN) / down);
  const turned =
    fullHeight > roomWidth && fit(height, width, fullHeight) > 1.1 * fit(width, height, fullHeight);
  const [columns, rows] = turned ? [height, width] : [width, height];
  const tileIn = (room) => Math.max(1, Math.floor(fit(columns, rows, room) * devicePixelRatio)) / devicePixelRatio;
  const shape = { turned, columns, rows, width: columns * tileIn(roomHeight) };

  if (view) {
    const [zoom, x, y] = view;
    const [across, down] = turned ? [height - y, x] : [x, y];
    const tile = zoom * tileIn(fullHeight);
    if (tile > 1.001 * tileIn(roomHeight)) {
      const [left, top] = [roomWidth / 2 - across * tile, roomHeight / 2 - down * tile];
      return { ...shape, tile, left, top, zoomed: true, above: 0, below: 0 };
    }
  }
  const tile = tileIn(roomHeight);
  const keptForCards = Number(getComputedStyle(byId("stage")).getPropertyValue("--kept-for-cards"));
  const centred = (fullHeight - keptForCards - rows * tileIn(fullHeight)) / 2;
  const spare = roomHeight - rows * tile;
  const top = Math.max(MARGIN, Math.min(centred, spare - MARGIN));
  const left = (roomWidth - columns * tile) / 2;
  return { ...shape, tile, left, top, zoomed: false, above: top - MARGIN, below: spare - top - MARGIN };
}

function drawCells({ width, height }, { turned, columns, rows }, faces) {
  const form = text("cell.label");
  const plurals = new Intl.PluralRules(root.lang);
  const number = (count) =>
    (BUILD.texts[root.lang][`cell.number.${plurals.select(count)}`] ?? text("cell.number")).replace("{count}", count);
  const names = { 0: text("cell.empty") };
  for (const state of Object.values(STATES)) names[state] = text(`cell.${state}`);
  for (let count = 1; count <= 8; count++) names[count] = number(count);
  const cell = (column, row) => {
    const [x, y] = turned ? [row, height - 1 - column] : [column, row];
    const face = faces?.[y * width + x] ?? ".";
    const state = STATES[face] ?? Number(face);
    const label = form.replace("{face}", names[state]).replace("{row}", row + 1).replace("{column}", column + 1);
    return (
      `<div role="gridcell" tabindex="-1" data-x="${x}" data-y="${y}" ` +
      `data-state="${state}" aria-label="${label}"></div>`
    );
  };
  const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
  const board = byId("board");
  board.classList.toggle("large", width * height > LARGE_BOARD_CELLS);
  board.style.width = `${columns * CELL_PIXELS}px`;
  board.innerHTML = repeat(rows, (row) => `<div role="row">${repeat(columns, (column) => cell(column, row))}</div>`);
  board.dataset.shape = JSON.stringify([width, height, turned]);
  board.dataset.faces = faces ?? ".".repeat(width * height);
}

function placeBoard({ tile, left, top, zoomed, above, below, width }) {
  const sharp = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  byId("board").style.transform = `translate(${sharp(left)}px, ${sharp(top)}px) scale(${tile / CELL_PIXELS})`;
  byId("stage").classList.toggle("zoomed", zoomed);
  byId("zoom-fit").hidden = !zoomed;
  for (const id of ["scorebar", "toolbar", "dock", "strip"]) {
    for (const [name, length] of Object.entries({ above, below, width })) {
      byId(id).style.setProperty(`--${name}`, `${Math.round(length)}px`);
    }
  }
}

function drawClock(picture) {
  const away = picture?.clock_runs ? Math.max(0, Date.now() - picture.state.saved_at) : 0;
  const elapsed = (picture?.state.elapsed ?? 0) + (picture?.state.penalty ?? 0) + away;
  const [hours, minutes, seconds] = [elapsed / 3_600_000, (elapsed / 60_000) % 60, (elapsed / 1000) % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  byId("timer").textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
  clearTimeout(clockTimer);
  if (picture?.clock_runs) clockTimer = setTimeout(drawClock, 1001 - (elapsed % 1000), picture);
}

function drawBoard(picture) {
  const spec = picture?.spec ?? likelySpec();
  const paused = Boolean(picture?.state.paused);
  byId("level-name").textContent = text(linkQuery.has("daily") ? "source.daily" : `level.${levelOf(spec)}`);
  byId("mines-left").textContent = picture?.mines_left ?? spec.mines ?? "";
  byId("board").dataset.status = picture ? "playing" : "ready";
  byId("veil").hidden = !paused;
  byId("stage").classList.toggle("drawn-paused", paused);
  byId("masthead").classList.toggle("quiet", Boolean(picture));
  // As `Strip` in ui/browser/game/strip.py does.
  const shape = linkQuery.has("daily") ? "daily" : spec.width > FLAT_BOARD * spec.height ? "flat" : "";
  for (const id of ["dock", "strip"]) byId(id).dataset.board = shape;
  drawClock(picture);
  const layout = layOut(spec, picture ? picture.state.view : firstView(spec));
  drawCells(spec, layout, paused ? null : picture?.faces);
  placeBoard(layout);
  drawn = { spec, picture, transform: byId("board").style.transform };
}

// Redraws on a resize or another tab's move, until `signal` says that Python has the board.
function keepBoardDrawn(first, signal) {
  const draw = (picture) => {
    if (signal.aborted) return;
    drawBoard(picture);
    markFirstTap();
  };
  const follow = (picture) => JSON.stringify(picture) !== JSON.stringify(drawn.picture) && draw(picture);
  const otherTabs = new BroadcastChannel(DATABASE);
  otherTabs.onmessage = () => readPicture().then(follow, () => follow(null));
  addEventListener("resize", () => draw(drawn.picture), { signal });
  signal.addEventListener("abort", () => {
    otherTabs.close();
    clearTimeout(clockTimer);
  });
  draw(first);
}
