// Runs one function of precompile.py inside Pyodide, whose bytecode no other Python can write.
// Its argument comes on standard input and its result goes to standard output, both as bytes.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const input = await buffer(process.stdin);
// The same bytes on every build, without the column numbers that only a traceback's carets use.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdout: console.error, env });
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
  const job = pyodide.globals.get(process.argv[2]);
  process.stdout.write(job(pyodide.toPy(new Uint8Array(input))).toJs());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
