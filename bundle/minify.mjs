// Writes the script on standard input to standard output, without comments and with short names.
import { text } from "node:stream/consumers";
import { transform } from "esbuild";

// Without a target, esbuild may shorten the code with syntax that some browsers lack.
const { code } = await transform(await text(process.stdin), { minify: true, target: "es2022" });
process.stdout.write(code);
