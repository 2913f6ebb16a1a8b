// Takes out of Pyodide's interpreter what only packages with native code would call: it exports
// thousands of functions for them, and its script holds the whole of Emscripten's library.
// With the argument `wasm` it writes the WebAssembly. With `script` it reads that WebAssembly from
// standard input, and writes the script to go with it.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import binaryen from "binaryen";
import { minify } from "terser";

const stock = (name) => readFileSync(new URL(import.meta.resolve(`pyodide/${name}`)));
const script = stock("pyodide.asm.mjs").toString();
const loader = stock("pyodide.mjs").toString();

// The script's lists of names. To be in one of them is not to be used.
const EXPORT_VARIABLES = /var [\w,]+;(?=function assignWasmExports)/;
const EXPORT_COPY = /(?:(?:\w+|Module\["\w+"\])=)+wasmExports\["(\w+)"\](?:\.value>>>0)?(?:;|(?=\}))/g;
const EXPORT_WRAPPER = /wasmExports\["(\w+)"\]=makeWrapper_\w+\(wasmExports\["\w+"\]\);/g;
const IMPORT_TABLE = /(?<=var wasmImports=\{)[^}]+/;
const LIBRARY_EXPORT = /(?<=[;}])Module\["(\w+)"\]=\1;/g;
const SIGNATURE = /(?<=[;}])\w+\.sig="\w+";/g;

// The same features as the stock file has. Binaryen could otherwise write some that browsers lack.
const { Features } = binaryen;
const FEATURES =
  Features.MutableGlobals | Features.NontrappingFPToInt | Features.SignExt | Features.BulkMemory |
  Features.BulkMemoryOpt | Features.ExceptionHandling | Features.ReferenceTypes | Features.Multivalue;

function replaced(text, pattern, replacement) {
  if (text.search(pattern) < 0) throw new Error(`this version of Pyodide has no ${pattern}`);
  return text.replace(pattern, replacement);
}

const keepingOnly = (text, pattern, isKept) =>
  replaced(text, pattern, (statement, name) => (isKept(name) ? statement : ""));

const lists = [EXPORT_VARIABLES, EXPORT_COPY, EXPORT_WRAPPER, IMPORT_TABLE, LIBRARY_EXPORT];
const code = lists.reduce((text, list) => replaced(text, list, ""), script) + loader;
const words = new Set(code.match(/\w+/g));
const strings = new Set(code.match(/(?<=")\w+(?=")/g));
const properties = new Set(code.match(/(?<=\.)\w+/g));

const isNamed = (name) => properties.has(name) || strings.has(name);
// The script has a variable for each C function, with an underscore in front of its name.
const isCalled = (name) =>
  words.has(`_${name}`) || isNamed(name) || ["memory", "__indirect_function_table"].includes(name);

function slimWasm() {
  const module = binaryen.readBinary(stock("pyodide.asm.wasm"));
  module.setFeatures(FEATURES);
  const exported = Array.from({ length: module.getNumExports() }, (_, index) => {
    return binaryen.getExportInfo(module.getExportByIndex(index)).name;
  });
  for (const name of exported) if (!isCalled(name)) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

async function slimScript(wasm) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  if (imports.some(({ module }) => module.startsWith("GOT."))) {
    throw new Error("the interpreter still links something as it starts");
  }
  const imported = new Set(imports.map(({ name }) => name));
  const onlyImported = (entries) => entries.split(",").filter((entry) => imported.has(entry.split(":")[0]));
  let text = replaced(script, IMPORT_TABLE, onlyImported);
  text = keepingOnly(text, EXPORT_COPY, isCalled);
  text = keepingOnly(text, EXPORT_WRAPPER, isCalled);
  text = keepingOnly(text, LIBRARY_EXPORT, isNamed);
  text = replaced(text, SIGNATURE, "");
  // A plain eval could name any variable, so terser would keep them all. The page forbids eval.
  text = replaced(text, /\beval\(/g, "globalThis.eval(");
  // Pyodide tells some of its errors and proxies apart by their names.
  const compress = { defaults: false, unused: true, dead_code: true, side_effects: true, passes: 4 };
  return (await minify(text, { module: true, compress, keep_classnames: true, keep_fnames: true })).code;
}

process.stdout.write(process.argv[2] === "wasm" ? slimWasm() : await slimScript(await buffer(process.stdin)));
