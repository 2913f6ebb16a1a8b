// Calls a function under Pyodide: its module and name as arguments, JSON in and JSON out.
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [moduleName, functionName] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("..", import.meta.url)));
pyodide.globals.set("argument", await text(process.stdin));
console.log(
  pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from ${moduleName} import ${functionName}
json.dumps(${functionName}(json.loads(argument)))
`),
);
