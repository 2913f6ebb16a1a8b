// Downloads and starts Python, showing how far it has got and saying why if it cannot.

const STALLED_MS = 20_000;
const DOWNLOAD_SHARE = 90;
const appFolder = new URL(".", document.currentScript.src).href;
const runtimeFolder = new URL(`${BUILD.runtime}/`, location.href).href;
const packagesUrl = new URL(BUILD.packages, location.href).href;
const browser = {
  fetch: window.fetch.bind(window),
  instantiateStreaming: window.WebAssembly?.instantiateStreaming,
};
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

async function fetchCounted(url) {
  const name = url.split("/").pop();
  const failed = (error) => shell.fail("shell.failed.download", `${name}: ${error.message}`);
  try {
    const response = await browser.fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (name in BUILD.sizes && !controllingWorker()) {
      countBytes(response.clone(), BUILD.sizes[name]).catch(failed);
    }
    return response;
  } catch (error) {
    failed(error);
    throw error;
  }
}

async function compileWasm(fetching) {
  const response = await fetching;
  // Some static hosts do not know this type, and browsers insist on it.
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

// Pyodide asks for its large files late, reports no progress, and hangs if one fails. So they are
// fetched and compiled here, at once, and handed over in place of the two calls that it makes.
function prefetchForPyodide() {
  const [wasm, library] = ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => runtimeFolder + name);
  const responses = { [wasm]: fetchCounted(wasm), [library]: fetchCounted(library) };
  const compiled = compileWasm(responses[wasm]);
  window.fetch = (resource, options) => responses[resource] ?? browser.fetch(resource, options);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  // A body that is cut off fails the count and the compilation alike; the first reason given stands.
  download(compiled);
}

function download(promise) {
  promise.catch((error) => shell.fail("shell.failed.download", error.message));
  return promise;
}

function loadStyles() {
  const link = addElement("link", { rel: "stylesheet", href: `${appFolder}app.css` });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error("app.css"));
  });
}

async function startPyodide() {
  prefetchForPyodide();
  const [code, packages] = [`${appFolder}app.zip`, packagesUrl].map((url) =>
    download(fetchCounted(url).then((response) => response.arrayBuffer())),
  );
  const styles = download(loadStyles());
  download(import(`${runtimeFolder}pyodide.asm.mjs`));
  const { loadPyodide } = await download(import(`${runtimeFolder}pyodide.mjs`));
  const pyodide = await loadPyodide({ indexURL: runtimeFolder, lockFileContents: BUILD.lock });
  window.fetch = browser.fetch;
  WebAssembly.instantiateStreaming = browser.instantiateStreaming;
  pyodide.FS.writeFile("/app.zip", new Uint8Array(await code));
  pyodide.FS.writeFile("/packages.zip", new Uint8Array(await packages));
  // The app replaces the working folder, where PyScript writes sources that it would then compile.
  // The packages go last, so that start-up's imports do not search them.
  pyodide.runPython("import sys; sys.path[0] = '/app.zip'; sys.path.append('/packages.zip')");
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

function addElement(tag, properties) {
  return document.head.appendChild(Object.assign(document.createElement(tag), properties));
}

async function runMain() {
  for (const name of BUILD.modules) {
    addElement("link", { rel: "modulepreload", href: runtimeFolder + name });
  }
  const [usable] = await Promise.all([indexedDbWorks(), parsed]);
  if (!usable) {
    // PyScript cannot start without IndexedDB. The game can.
    (await shell.python).runPython(BUILD.main);
    return;
  }
  // Without a configuration of its own, PyScript's MicroPython side would load every plugin.
  for (const tag of ["py-config", "mpy-config"]) {
    addElement(tag, { textContent: JSON.stringify(BUILD.pyscript) });
  }
  addElement("script", { type: "py", textContent: BUILD.main });
  const { hooks } = await download(import(`${runtimeFolder}core.js`));
  // PyScript would turn this unused hook into code with eval, which the page's policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
}

shell.finish = () => {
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
  showProgress(2);
  shell.python = startPyodide();
  Promise.all([shell.python, runMain()]).catch(failed);
}
