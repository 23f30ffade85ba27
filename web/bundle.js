// Writes dist/index.html, with the code, the styles and the engine inside it so that it also works
// when opened from disk, dist/offline.js and dist/licences.txt.
// Usage: node bundle.js ENGINE.wasm [--open]
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import open from "open";

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const read = (/** @type {string} */ path) => readFile(here(path), "utf8");

/** The oldest versions that have all that the app uses. */
const BROWSERS = Object.entries({ Chrome: "110", Firefox: "115", Safari: "16.4" });

/** The licences of the app and of all that is built into it. */
async function licences() {
  const own = `Kings and Empires\n\n${await read("../LICENSE-MIT")}`;
  const preact = `Preact\n\n${await read("node_modules/preact/LICENSE")}`;
  return [own, preact, await read("../python/licenses/THIRD-PARTY.txt")].join("\n\n");
}

/** The bundled script of an entry point, and its styles if it has any. */
async function bundle(/** @type {string} */ entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    target: BROWSERS.map(([name, version]) => name.toLowerCase() + version),
    outdir: "dist",
    write: false,
    define,
  });
  const text = (/** @type {string} */ end) =>
    outputFiles.find((file) => file.path.endsWith(end))?.text ?? "";
  return { script: text(".js"), styles: text(".css") };
}

const [wasm, flag] = process.argv.slice(2);
if (!wasm) throw new Error("usage: node bundle.js ENGINE.wasm [--open]");
const engine = gzipSync(await readFile(wasm), { level: 9 }).toString("base64");
const worker = await bundle("src/engine/worker.ts");
const notices = await licences();
const oldest = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
  BROWSERS.map((browser) => browser.join(" ")),
);
const app = await bundle("src/main.tsx", {
  WORKER_SCRIPT: JSON.stringify(worker.script),
  ENGINE_GZIP_BASE64: JSON.stringify(engine),
  LICENCES: JSON.stringify(notices),
  OLDEST_BROWSERS: JSON.stringify(oldest),
});
const page = (await read("src/index.html"))
  .replace("<!-- styles -->", () => `<style>${app.styles}</style>`)
  .replace("<!-- script -->", () => `<script>${app.script}</script>`);

const index = here("dist/index.html");
await mkdir(here("dist"), { recursive: true });
await writeFile(index, page);
await writeFile(here("dist/offline.js"), (await bundle("src/shell/offline.ts")).script);
await writeFile(here("dist/licences.txt"), notices);
console.log(`Wrote ${index} (${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB)`);
if (flag === "--open") await open(index);
