// Puts the script, the styles, the compiled app and the notices into one page. web/build runs it.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

function bundled(file) {
  const options = { bundle: true, minify: true, format: "esm", legalComments: "none", write: false };
  return buildSync({ ...options, entryPoints: [path(file)] }).outputFiles[0].text;
}

const script = bundled("src/main.ts");
const wasm = readFileSync(path("../target/web/bindings/kitsmith_bg.wasm"));
const parts = {
  SCRIPT_HASH: createHash("sha256").update(script).digest("base64"),
  STYLE: bundled("src/page.css"),
  SCRIPT: script,
  WASM: gzipSync(wasm, { level: 9 }).toString("base64"),
  NOTICES: readFileSync(path("../target/web/notices.txt"), "utf8").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = readFileSync(path("page.template"), "utf8").replace(/%(\w+)%/g, (_, name) => parts[name]);
writeFileSync(path("../target/web/kitsmith.html"), page);
console.log(`Wrote target/web/kitsmith.html, ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB.`);
