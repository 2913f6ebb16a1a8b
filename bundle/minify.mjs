// Writes the script on standard input to standard output, without comments and with short names.
import { text } from "node:stream/consumers";
import { transform } from "esbuild";

// Browsers that are too old for the game must still be able to read the script that tells them so.
const { code } = await transform(await text(process.stdin), { minify: true, target: "es2017" });
process.stdout.write(code);
