// Fetches what Python needs, showing how far that has got and saying why if it fails.

const STALLED_MS = 20_000;
const DOWNLOAD_SHARE = 95;
const browserFetch = window.fetch.bind(window);
const totalBytes = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);
const counting = [];
let receivedBytes = 0;
let stallTimer;

const addressOf = (path) => new URL(path, location.href).href;
const fileName = (path) => path.split("/").pop();

async function showProgress(percent) {
  await parsed;
  const showStalled = (stalled) => {
    byId("loading-text").textContent = text(stalled ? "shell.stalled" : "shell.loading");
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

async function fetchCounted(path) {
  const failed = (error) => shell.fail("shell.failed.download", `${fileName(path)}: ${error.message}`);
  try {
    const response = await browserFetch(path);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (path in BUILD.sizes && !controllingWorker()) {
      counting.push(countBytes(response.clone(), BUILD.sizes[path]).catch(failed));
    }
    return response;
  } catch (error) {
    failed(error);
    throw error;
  }
}

// A file that has arrived whole and still cannot be compiled is too new for this browser.
async function download(promise) {
  try {
    return await promise;
  } catch (error) {
    if (error.name === "CompileError") await Promise.all(counting);
    const isTooNew = ["SyntaxError", "CompileError"].includes(error.name);
    await shell.fail(isTooNew ? "shell.failed.browser" : "shell.failed.download", error.message);
    throw error;
  }
}

// By name, the contents of some files.
function downloadAll(paths, read) {
  const entry = async ([name, path]) => [name, await read(await fetchCounted(path))];
  return download(Promise.all(Object.entries(paths).map(entry)));
}

function addElement(tag, properties) {
  return document.head.appendChild(Object.assign(document.createElement(tag), properties));
}

function loadStyles(path) {
  const link = addElement("link", { rel: "stylesheet", href: path });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error(fileName(path)));
  });
}
