// Turns the SVG on standard input into a PNG of the given width on standard output.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Resvg, initWasm } from "@resvg/resvg-wasm";

await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
const fitTo = { mode: "width", value: Number(process.argv[2]) };
process.stdout.write(new Resvg(await text(process.stdin), { fitTo }).render().asPng());
