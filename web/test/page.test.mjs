// Drives target/web/kitsmith.html. `web/build` and `cargo build` come first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, PAGE, Tab } from "./tab.mjs";

const PROGRAM = fileURLToPath(new URL("../../target/debug/kitsmith", import.meta.url));
const ONE_PIXEL = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
const ROSTER = readFileSync(new URL("../../tests/fixtures/roster.json", import.meta.url));

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "kitsmith-"));
let context;
let faults;

beforeEach(async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  context = await browser.newContext({ viewport: { width: 1000, height: 620 }, permissions });
  faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  // What the page's own policy blocks is reported here.
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    if (request.url() !== PAGE.href && !request.url().startsWith("blob:")) {
      faults.push(`a request for ${request.url()}`);
    }
  });
});

afterEach(async () => {
  await context.close();
  assert.deepEqual(faults, []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function inTerminal(...words) {
  const env = { ...process.env, KITSMITH_HOME: join(folder, "data") };
  return execFileSync(PROGRAM, words, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

async function withRoster(prepare) {
  const tab = await Tab.open(context, prepare);
  await tab.sees("no units yet");
  await tab.choose(["I", "Enter"], "team.json", ROSTER);
  await tab.sees("Firewall");
  return tab;
}

async function exportEverything(tab, ...answers) {
  await tab.press("X");
  for (const answer of answers) {
    await tab.answer(answer);
  }
}

test("a unit is made, outlives a reload, is undone, and opens in the terminal", async () => {
  const tab = await Tab.open(context);
  await tab.sees("no units yet");
  await tab.press("n");
  await tab.answer("Warden");
  for (const [questionsBefore, name] of [
    [5, "Guard"],
    [9, "Sprint"],
    [6, "Surge"],
  ]) {
    await tab.press(...Array(questionsBefore).fill("Enter"));
    await tab.press("Control+u");
    await tab.answer(name);
  }
  await tab.press("Control+s");
  await tab.sees("Saved “Warden”");
  await tab.page.reload();
  await tab.sees("1 change not in a file");
  assert.equal(tab.warnings, 1);
  await tab.press("u");
  await tab.sees("no units yet");
  await tab.press("U");
  await tab.sees("✓ legal");

  const file = await tab.download("Control+s");
  await tab.sees("✓ In ");
  writeFileSync(join(folder, "made.json"), file);
  assert.match(inTerminal("-l", "made.json", "show", "warden"), /Guard.*Sprint.*Surge/s);
  inTerminal("-l", "made.json", "check");
  assert.deepEqual(readFileSync(join(folder, "made.json")), file);
  await tab.page.reload();
  assert.equal(tab.warnings, 1);
});

test("a file comes back unchanged, and one edit gives the same bytes as in the terminal", async () => {
  const tab = await withRoster();
  assert.deepEqual(await tab.download("Control+s"), ROSTER);
  await tab.rename("Gate");
  writeFileSync(join(folder, "team.json"), ROSTER);
  inTerminal("-l", "team.json", "set", "firewall", "name=Gate");
  assert.equal(String(await tab.download("Control+s")), readFileSync(join(folder, "team.json"), "utf8"));
});

test("a draft outlives a closed tab", async () => {
  const tab = await withRoster();
  await tab.press("n");
  await tab.answer("Half done");
  await tab.press("Control+x");
  await tab.sees("Firewall");
  await tab.page.close();
  await (await Tab.open(context)).sees("Half done");
});

test("leaving asks first only while something is in no file", async () => {
  const tab = await withRoster();
  await tab.page.reload();
  await tab.sees("Firewall");
  assert.equal(tab.warnings, 0);
  await tab.press("r", "z");
  await tab.sees("Rename");
  await tab.page.reload();
  assert.equal(tab.warnings, 1);
});

test("a workbook goes out and comes back without taking back a later edit", async () => {
  const tab = await withRoster();
  await exportEverything(tab, "co-author");
  const workbook = await tab.download("Enter");
  await exportEverything(tab, "else", "units");
  const sheet = String(await tab.download("Enter"));
  await tab.rename("Gate");
  await tab.choose(["I", "Enter"], "back.xlsx", workbook);
  await tab.sees("Nothing added, 19 unchanged");
  await tab.press("Escape");

  await tab.page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "theirs.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    sheet.replace("Courier", "Runner"),
  );
  await tab.sees("Runner");
  await tab.press("Enter");
  await tab.sees("2 changes not in a file");
  const names = JSON.parse(await tab.download("Control+s")).units.map((unit) => unit.name);
  assert.deepEqual(names.slice(0, 2), ["Gate", "Runner"]);
});

test("pasted cells are imported, and entry mode fills the clipboard", async () => {
  const tab = await withRoster();
  await tab.page.evaluate(() => navigator.clipboard.writeText("Name\tNotes\nHoneypot\tlures them\n"));
  await tab.press("I", "Control+v");
  await tab.sees("Honeypot");
  await tab.press("Enter");
  await tab.sees("1 change not in a file");

  await tab.press("E", "Enter", "Enter", "Enter");
  await tab.sees("In the clipboard: Description");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), "Carries one miss absorber.");
});

test("a handout opens in a tab of its own, with a picture that was chosen", async () => {
  const tab = await withRoster();
  await tab.press(":");
  await tab.answer("picture");
  await tab.answer("tower");
  await tab.choose(["Enter"], "dot.gif", Buffer.from(ONE_PIXEL, "base64"));
  await tab.sees("tower ✓");
  await tab.press("Escape", "X", "1", "2", "1");
  const [handout] = await Promise.all([context.waitForEvent("page"), tab.press("Enter")]);
  await handout.getByText("Firewall").first().waitFor();
  const picture = await handout.locator(".picture").evaluate((span) => getComputedStyle(span).backgroundImage);
  assert.ok(picture.includes(ONE_PIXEL));
});

test("the mouse, an input method and a new size reach the app", async () => {
  const tab = await withRoster();
  await tab.clickRow("Flooder");
  await tab.page.mouse.wheel(0, -50);
  await tab.press("r", "Control+u");
  const protocol = await context.newCDPSession(tab.page);
  await protocol.send("Input.imeSetComposition", { text: "もん", selectionStart: 2, selectionEnd: 2 });
  await protocol.send("Input.insertText", { text: "門番" });
  await tab.sees("門番");
  await tab.press("Enter");
  const names = JSON.parse(await tab.download("Control+s")).units.map((unit) => unit.name);
  assert.deepEqual(names, ["Firewall", "Courier", "門番", "Flooder", "Sysadmin", "Botnet"]);

  await tab.page.setViewportSize({ width: 300, height: 150 });
  await tab.sees("Too small");
  await tab.page.setViewportSize({ width: 1400, height: 800 });
  await tab.sees("Botnet");
});

test("a second tab waits for the first to close", async () => {
  const first = await withRoster();
  const second = await Tab.open(context);
  await second.sees("open in another tab");
  await second.press("d");
  await first.rename("Gate");
  await first.sees("1 change not in a file");
  await first.page.close();
  await second.sees("Gate");
  await second.sees("Units 6");
});

test("without locks, a second tab still cannot overwrite the first", async () => {
  const withoutLocks = () => Object.defineProperty(navigator, "locks", { value: undefined });
  const first = await withRoster(withoutLocks);
  const second = await Tab.open(context, withoutLocks);
  await second.sees("Firewall");
  await first.rename("Gate");
  await first.sees("1 change not in a file");
  await second.rename("Wall");
  await second.sees("Not saved: another tab");
  await first.page.reload();
  await first.sees("Gate");
});

test("full storage is said at once, and the work can still be downloaded", async () => {
  const tab = await withRoster();
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.rename("Gate");
  await tab.sees("Not saved: the browser's storage is full");
  assert.match(String(await tab.download("Control+s")), /"Gate"/);
});

test("refused storage is said before any work is done", async () => {
  const tab = await Tab.open(context, () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await tab.sees("does not let the page store anything");
  await tab.press(":");
  await tab.answer("jot");
  await tab.answer("Honeypot");
  assert.match(String(await tab.download("Control+s")), /"Honeypot"/);
});

test("a chosen file is kept up to date, until someone else changes it", async () => {
  const tab = await withRoster();
  await tab.page.evaluate(() => {
    const granted = async () => "granted";
    const write = async (bytes) => {
      window.onDisk = new TextDecoder().decode(bytes);
    };
    window.showSaveFilePicker = async () => ({
      name: "mine.json",
      queryPermission: granted,
      requestPermission: granted,
      getFile: async () => new Blob([window.onDisk]),
      createWritable: async () => ({ write, close: async () => {} }),
    });
  });
  await tab.press("Control+s");
  await tab.sees("Saved mine.json");
  await tab.rename("Gate");
  await tab.page.waitForFunction(() => window.onDisk.includes('"Gate"'));
  await tab.sees("✓ In mine.json");

  await tab.page.evaluate(() => {
    window.onDisk = "a colleague's";
  });
  await tab.rename("Wall");
  await tab.sees("it was changed elsewhere");
  await tab.sees("1 change not in a file");
  assert.equal(await tab.page.evaluate(() => window.onDisk), "a colleague's");
});

test("factions, an own column and results work, and survive a reload", async () => {
  const tab = await withRoster();
  await tab.press(":");
  await tab.answer("column");
  await tab.answer("Lesson");
  await tab.sees("Added the column");
  await tab.press(":");
  await tab.answer("faction");
  await tab.answer("blue");
  await tab.sees("a faction, 0 units");
  await tab.press("Escape", "g", "n");
  await tab.answer("courier");
  await tab.press("Tab");
  await tab.answer("firewall");
  await tab.press("Control+s");
  await tab.sees("Recorded a game: Courier beat Firewall");

  const sheet = `Timestamp,Winners,Losers\n${"3/14/2026 9:05:00,FIREWALL,Botnet\n".repeat(20)}`;
  await tab.choose(["I", "Enter"], "form.csv", Buffer.from(sheet));
  await tab.sees("20 games added");
  await tab.press("Enter");
  await tab.sees("Firewall won more often than luck would explain.");
  await tab.page.reload();
  await tab.sees("Courier");
  await tab.press("g");
  await tab.sees("20 of 21");
});

test("one command clears a shared computer", async () => {
  const tab = await withRoster();
  await tab.press(":");
  await tab.answer("remove all");
  await tab.press("y");
  await tab.sees("no units yet");
  await tab.press("L");
  await tab.lacks("Example");
});
