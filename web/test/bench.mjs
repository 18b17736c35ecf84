// Measures the built page. docs/performance.md has the method.

import { statSync } from "node:fs";
import { launch, PAGE, Tab } from "./tab.mjs";

const RUNS = 11;
const FIRST = "First Unit";

/** 25 abilities and 75 units. */
function library() {
  const designs = [
    { slot: "PASSIVE", bp_cost: 0, cooldown: 0, grants: [{ buff: "MISS_ABSORBER", target: "SELF", charges: 1 }] },
    { slot: "ACTIVE", bp_cost: 4, cooldown: 3, grants: [{ buff: "VELOCITY", target: "SELF", duration: 2 }] },
    { slot: "ULTIMATE", bp_cost: 10, cooldown: 8, grants: [{ buff: "RECON", target: "SELF", duration: 1 }] },
  ];
  const abilities = Array.from({ length: 25 }, (_, n) => ({ id: `a${n}`, name: `Ability ${n}`, ...designs[n % 3] }));
  const units = Array.from({ length: 75 }, (_, n) => {
    const first = (n % 8) * 3;
    const slots = { passive: `a${first}`, active: `a${first + 1}`, ultimate: `a${first + 2}` };
    return { id: `u${n}`, name: n === 0 ? FIRST : `Unit ${n}`, slots };
  });
  return JSON.stringify({ format: 1, abilities, units }, null, 2);
}

/** Runs in the page, and notes when the screen changes. */
function watch() {
  window.redraws = [];
  addEventListener("keydown", (event) => Object.assign(window, { keyTime: event.timeStamp, redraws: [] }), true);
  new MutationObserver((changes) => {
    if (changes.some((change) => change.target.closest?.(".xterm-rows"))) {
      window.redraws.push(performance.now());
      if (!window.firstFrame && /First\sUnit/.test(document.querySelector(".xterm-rows").textContent)) {
        window.firstFrame = performance.now();
      }
    }
  }).observe(document, { childList: true, subtree: true });
}

function report(what, values) {
  const sorted = values.toSorted((a, b) => a - b);
  console.log(`| ${what} | ${sorted[sorted.length >> 1].toFixed(1)} | ${sorted.at(-1).toFixed(1)} |`);
}

async function timeKeys(tab, keys) {
  const times = [];
  for (const key of keys) {
    await tab.press(key);
    // An uneven wait, so that keys arrive at all moments of a frame.
    await tab.page.waitForTimeout(100 + Math.random() * 17);
    times.push(await tab.page.evaluate(() => window.redraws[0] - window.keyTime));
  }
  return times;
}

const browser = await launch();
const context = await browser.newContext({ viewport: { width: 1000, height: 620 } });
let tab = await Tab.open(context);
await tab.sees("no units yet");
await tab.choose(["I", "Enter"], "library.json", library());
await tab.sees("✓ In library.json");

console.log("| the page | median | most |\n| --- | --- | --- |");
report("size, MB", [statSync(PAGE).size / 1e6]);
const firstFrames = [];
for (let run = 0; run < RUNS; run++) {
  await tab.page.close();
  // The browser is given time to close the last tab's process and start this one's.
  tab = await Tab.open(context, watch, 1000);
  await tab.page.waitForTimeout(1500);
  firstFrames.push(await tab.page.evaluate(() => window.firstFrame));
}
report("first frame, ms", firstFrames);
const downAndUp = Array(20).fill(["ArrowDown", "ArrowUp"]).flat();
report("an arrow in the list, ms", await timeKeys(tab, downAndUp));
await tab.press("n");
await tab.answer("Timed");
await tab.press("Enter", "Enter", "Enter");
await tab.sees("Grant 1");
report("a wizard key, ms", await timeKeys(tab, downAndUp));
await tab.page.evaluate(() => window.redraws.splice(0));
await tab.page.waitForTimeout(3000);
report("redraws in 3 idle seconds", [await tab.page.evaluate(() => window.redraws.length)]);
await browser.close();
