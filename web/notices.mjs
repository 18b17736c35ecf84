// Prints the licence notices of everything that goes into the program for one target.
// Usage: node web/notices.mjs TARGET-TRIPLE

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const web = dirname(fileURLToPath(import.meta.url));
const target = process.argv[2];
if (!target) {
  console.error("Usage: node web/notices.mjs TARGET-TRIPLE");
  process.exit(2);
}

function cargo(...words) {
  return execFileSync("cargo", [...words, "--locked"], { cwd: web, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Macros and build scripts leave nothing of themselves in the program. */
function crates() {
  const tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const used = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));
  return packages
    .filter((crate) => crate.source && used.has(`${crate.name} v${crate.version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function scripts() {
  return ["xterm", "addon-fit", "addon-unicode11"].map((name) => {
    const folder = join(web, "node_modules/@xterm", name);
    return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
  });
}

function licenceTexts({ folder, license, authors = [] }) {
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(name))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trim());
  const by = authors.length > 0 ? ` By ${authors.join(", ")}.` : "";
  return texts.length > 0 ? texts : [`Under ${license}. The package has no text of its own.${by}`];
}

const parts = target.startsWith("wasm32") ? [...crates(), ...scripts()] : crates();
const usersByText = new Map();
console.log("Kitsmith contains the Rust standard library (MIT OR Apache-2.0) and the packages below.");
console.log("The source of each, unchanged, is at crates.io or npmjs.com under its name and version.\n");
for (const part of parts) {
  const name = `${part.name} ${part.version}`;
  console.log(`${name}: ${part.license}`);
  for (const text of licenceTexts(part)) {
    usersByText.set(text, [...(usersByText.get(text) ?? []), name]);
  }
}
for (const [text, users] of usersByText) {
  console.log(`\n${"=".repeat(78)}\nFor ${users.join(", ")}:\n\n${text}`);
}
