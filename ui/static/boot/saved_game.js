// Finds the picture that Python stored of the game that it is about to show.
// Imports, sync and adoption change a save and leave its picture. So where there is any doubt that
// it is that game, or that it is up to date, there is no picture.

const DATABASE = "minesweeper";
const TABLE = "records";
const PICTURE_VERSION = 1;

const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
const under = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const playersFolder = () =>
  localStorage.getItem(`minesweeper.folder@${new URL(".", location.href).pathname}`) ?? "user/guest/";

async function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  return answerOf(request);
}

// The part of a query that chooses a game. Links also pick up `screen` and trackers' parameters.
function gameAskedBy(query) {
  return JSON.stringify([...new URLSearchParams(query)].filter(([name]) => BUILD.linkKeys.includes(name)));
}

function leadsTo(picture) {
  const asked = gameAskedBy(location.search);
  if (asked !== gameAskedBy("")) return picture.queries.map(gameAskedBy).includes(asked);
  const inOrder = (spec) => JSON.stringify(Object.entries(spec).sort());
  const remembered = setting("board", BUILD.levels.beginner);
  return picture.own_level && inOrder(picture.spec) === inOrder(remembered);
}

async function wasReplaced(table, folder, mode, game) {
  const marks = await answerOf(table.getAllKeys(under(`${folder}replaced/${mode}/${game}/`)));
  return marks.some((mark) => !mark.endsWith("/back") && !marks.includes(`${mark}/back`));
}

async function currentPicture(table, folder) {
  const pictures = (await answerOf(table.getAll(under(`${folder}picture/`)))).map((json) => JSON.parse(json));
  const picture = pictures.find((each) => each.version === PICTURE_VERSION && leadsTo(each));
  if (!picture) return null;
  const { slot, mode, game } = picture;
  const stateOf = async (id) => JSON.parse(await answerOf(table.get(`${folder}save/${slot}/${id}/state`)));
  const [keys, state, endings, replaced] = await Promise.all([
    answerOf(table.getAllKeys(under(`${folder}save/${slot}/`))),
    stateOf(game),
    answerOf(table.count(under(`${folder}game/${mode}/${game}`))),
    wasReplaced(table, folder, mode, game),
  ]);
  const moves = keys.filter((key) => key.startsWith(`${folder}save/${slot}/${game}/move/`));
  const hasSameMoves = moves.length === picture.moves && moves.at(-1).endsWith(picture.last_move);
  if (!hasSameMoves || endings || replaced) return null;

  // A reload comes back to the tab's own game. Otherwise another game in the slot may come first.
  const [tabsGame] = String(history.state).split(" ");
  const others = new Set(keys.map((key) => key.slice(folder.length).split("/")[2]).filter((id) => id !== game));
  const comesAfter = async (id) =>
    id !== tabsGame &&
    (await stateOf(id)).saved_at < state.saved_at &&
    (picture.well_under_way || wasReplaced(table, folder, mode, id));
  const comesFirst = tabsGame === game || (await Promise.all([...others].map(comesAfter))).every(Boolean);
  return comesFirst ? { ...picture, state } : null;
}

// Fails only if the database cannot be opened.
async function readPicture() {
  const database = await openDatabase();
  try {
    return await currentPicture(database.transaction(TABLE).objectStore(TABLE), playersFolder());
  } catch {
    return null;
  } finally {
    database.close();
  }
}
