// PyScript would start Pyodide only after loading itself. It imports this in place of pyodide.mjs,
// and so gets the one that the boot script started at once.
export { version } from "./pyodide.mjs";
export const loadPyodide = () => window.minesweeperShell.python;
