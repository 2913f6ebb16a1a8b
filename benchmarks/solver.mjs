// Runs solver_work.py under Pyodide: positions as JSON on standard input, figures on standard output.
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("..", import.meta.url)));
pyodide.globals.set("positions", await text(process.stdin));
console.log(
  pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from benchmarks.solver_work import figures
json.dumps(figures(json.loads(positions)))
`),
);
