// Runs analysis_work.py under Pyodide: views as JSON on standard input, figures on standard output.
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("..", import.meta.url)));
pyodide.globals.set("views", await text(process.stdin));
console.log(
  pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from benchmarks.analysis_work import odds_times
json.dumps(odds_times(json.loads(views)))
`),
);
