// Downloads and starts Python, showing how far it has got and saying why if it cannot.

const STALLED_MS = 20_000;
const DOWNLOAD_SHARE = 90;
const appFolder = new URL(".", document.currentScript.src).href;
const runtimeFolder = new URL(`${BUILD.runtime}/`, location.href).href;
const plainFetch = window.fetch;
const totalBytes = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);
let receivedBytes = 0;
let stallTimer;

async function showProgress(percent) {
  await parsed;
  const showStalled = (stalled) => {
    byId("loading-text").textContent = texts[stalled ? "shell.stalled" : "shell.loading"];
    byId("loading-retry").hidden = !stalled;
  };
  byId("progress").value = Math.max(byId("progress").value, percent);
  showStalled(false);
  clearTimeout(stallTimer);
  stallTimer = setTimeout(showStalled, STALLED_MS, true);
}

async function countBytes(response, expected) {
  const reader = response.body.getReader();
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    receivedBytes += part.value.length;
    showProgress((DOWNLOAD_SHARE * receivedBytes) / totalBytes);
  }
  if (size !== expected) throw new Error(`${size} of ${expected} bytes`);
}

// Pyodide reports no progress and hangs if a download fails, so while it starts, fetch is watched.
async function watchedFetch(resource, options) {
  const name = String(resource).split("/").pop();
  const failed = (error) => shell.fail("shell.failed.download", `${name}: ${error.message}`);
  try {
    const response = await plainFetch(resource, options);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (name in BUILD.sizes && !navigator.serviceWorker?.controller) {
      countBytes(response.clone(), BUILD.sizes[name]).catch(failed);
    }
    // Some static hosts do not know this type, and browsers insist on it.
    const headers = { "Content-Type": "application/wasm" };
    const mistyped = response.headers.get("Content-Type") !== headers["Content-Type"];
    return name.endsWith(".wasm") && mistyped ? new Response(response.body, { headers }) : response;
  } catch (error) {
    failed(error);
    throw error;
  }
}

function download(promise) {
  promise.catch((error) => shell.fail("shell.failed.download", error.message));
  return promise;
}

function loadStyles() {
  const link = document.createElement("link");
  Object.assign(link, { rel: "stylesheet", href: `${appFolder}app.css` });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error("app.css"));
  });
}

async function startPyodide() {
  const code = fetch(`${appFolder}app.zip`).then((response) => response.arrayBuffer());
  const styles = download(parsed.then(loadStyles));
  download(import(`${runtimeFolder}pyodide.asm.mjs`));
  const { loadPyodide } = await download(import(`${runtimeFolder}pyodide.mjs`));
  const pyodide = await loadPyodide({ indexURL: runtimeFolder });
  pyodide.FS.writeFile("/app.zip", new Uint8Array(await code));
  // This replaces the working folder, where PyScript writes sources that it would then compile.
  pyodide.runPython("import sys; sys.path[0] = '/app.zip'");
  await styles;
  showProgress(95);
  return pyodide;
}

function indexedDbWorks() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("minesweeper-probe");
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = reject;
    setTimeout(reject, STALLED_MS / 4);
  }).then(
    () => true,
    () => false,
  );
}

async function runMain() {
  await parsed;
  if (await indexedDbWorks()) {
    const script = document.createElement("script");
    script.type = "py";
    script.src = `${appFolder}main.py`;
    script.setAttribute("config", `${appFolder}pyscript.toml`);
    document.body.append(script);
    const { hooks } = await download(import(`${runtimeFolder}core.js`));
    // PyScript would turn this unused hook into code with eval, which the page's policy forbids.
    hooks.worker.onBeforeRunAsync.clear();
  } else {
    // PyScript cannot start without IndexedDB. The game can.
    const main = await (await fetch(`${appFolder}main.py`)).text();
    (await shell.python).runPython(main);
  }
}

shell.finish = () => {
  window.fetch = plainFetch;
  clearTimeout(stallTimer);
  shell.stopListening.abort();
  byId("loading").hidden = true;
  delete root.dataset.booting;
  root.dataset.ready = "";
};

if (location.protocol === "file:") {
  shell.fail("shell.failed.file");
} else if (typeof WebAssembly !== "object") {
  shell.fail("shell.failed.browser");
} else {
  const failed = (error) => shell.fail("shell.failed.start", error?.message);
  addEventListener("unhandledrejection", ({ reason }) => failed(reason));
  window.fetch = watchedFetch;
  showProgress(2);
  shell.python = startPyodide();
  Promise.all([shell.python, runMain()]).catch(failed);
}
