// The built page in Chromium, opened from the disk, and what a user does in it.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../target/web/kitsmith.html", import.meta.url);

/** The `chromium` on the PATH, or the program that CHROMIUM names. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export class Tab {
  /** `prepare` runs in the page before its own script does. The tab first stays blank for `pause` milliseconds. */
  static async open(context, prepare, pause = 0) {
    const tab = new Tab();
    tab.page = await context.newPage();
    // A browser without a window cannot show these, so it is treated like one that lacks them.
    await tab.page.addInitScript(() => {
      window.showSaveFilePicker = undefined;
      window.showOpenFilePicker = undefined;
    });
    if (prepare) {
      await tab.page.addInitScript(prepare);
    }
    // Listening takes a moment to begin, so it begins now.
    tab.page.on("filechooser", () => {});
    tab.warnings = 0;
    tab.page.on("dialog", (dialog) => {
      tab.warnings++;
      dialog.accept();
    });
    await setTimeout(pause);
    await tab.page.goto(PAGE.href);
    return tab;
  }

  async screen() {
    const lines = this.page.locator(".xterm-rows > div, #notice").allTextContents();
    // While the page reloads there is no screen.
    return (await lines.catch(() => [])).join("\n").replaceAll("\u00a0", " ");
  }

  async waitUntil(text, isShown) {
    const deadline = Date.now() + 30_000;
    while ((await this.screen()).includes(text) !== isShown) {
      if (Date.now() > deadline) {
        throw new Error(`“${text}” should ${isShown ? "" : "not "}be on the screen:\n${await this.screen()}`);
      }
      await setTimeout(50);
    }
  }

  sees(text) {
    return this.waitUntil(text, true);
  }

  lacks(text) {
    return this.waitUntil(text, false);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Types the text, and presses Enter. */
  async answer(text) {
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  async rename(name) {
    await this.press("r", "Control+u");
    await this.answer(name);
  }

  /** The keys open the file chooser. */
  async choose(keys, name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(...keys)]);
    await chooser.setFiles({ name: basename(name), mimeType: "", buffer: Buffer.from(buffer) });
  }

  /** The key starts a download. Returns its bytes. */
  async download(key) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(key)]);
    return readFileSync(await download.path());
  }

  /** Clicks near the left end of the row that holds this text. */
  async clickRow(text) {
    const box = await this.page.locator(".xterm-rows > div", { hasText: text }).first().boundingBox();
    await this.page.mouse.click(box.x + 60, box.y + box.height / 2);
  }
}
