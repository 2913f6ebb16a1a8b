// Whether the game can run here. That is asked before anything is downloaded.

// The newest features that Pyodide, PyScript, our scripts and the layout cannot do without.
// Together they admit Chrome 103, Firefox 100 and Safari 16.4, and nothing older.
const NEEDED_FEATURES = {
  WebAssembly: () => WebAssembly.compileStreaming,
  // Firefox has these from 100.
  "WebAssembly exceptions": () => WebAssembly.Exception,
  // Chrome has this from 103. Without it no ranked result is sent.
  "AbortSignal.timeout": () => AbortSignal.timeout,
  BroadcastChannel: () => BroadcastChannel,
  FinalizationRegistry: () => FinalizationRegistry,
  structuredClone: () => structuredClone,
  dialog: () => HTMLDialogElement.prototype.showModal,
  "overflow: clip": () => CSS.supports("overflow", "clip"),
  // Safari got this together with the static blocks in Pyodide's script, which have no such test.
  "RegExp lookbehind": () => new RegExp("(?<=a)b"),
};

function lacks(feature) {
  try {
    return !NEEDED_FEATURES[feature]();
  } catch {
    return true;
  }
}

const missingFeatures = Object.keys(NEEDED_FEATURES).filter(lacks);
const isFile = location.protocol === "file:";
const canRun = !isFile && missingFeatures.length === 0;
if (!canRun) shell.fail(isFile ? "shell.failed.file" : "shell.failed.browser", missingFeatures.join(", "));
