// Runs the Python on standard input under Pyodide, with the zip that the argument names on its path.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.FS.writeFile("/code.zip", readFileSync(process.argv[2]));
try {
  pyodide.runPython("import sys; sys.path.insert(0, '/code.zip')");
  pyodide.runPython(await text(process.stdin));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
