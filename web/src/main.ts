// Starts the app, and after each of its steps stores what changed, does what it asks for, and draws it.

import type { Terminal } from "@xterm/xterm";
import init, { App, Files, type Request, RequestKind } from "../../target/web/bindings/kitsmith.js";
import { bytesOf, chooseFile, chooseLibrary, download, MasterFiles } from "./files.ts";
import { Storage } from "./storage.ts";
import { listen, openTerminal, type Send } from "./terminal.ts";

/** The most that the app reads from one file. */
const LARGEST_FILE = 64 << 20;

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** In the place of the app. An empty text takes it away again. */
function showNotice(text: string): void {
  element("notice").textContent = text;
  element("notice").hidden = text === "";
}

class Page {
  private queue = Promise.resolve();
  private hasStorageFailed = false;
  private isStopped = false;
  private readonly app: App;
  private readonly terminal: Terminal;
  private readonly storage: Storage;
  private readonly masters: MasterFiles;

  constructor(app: App, terminal: Terminal, storage: Storage) {
    this.app = app;
    this.terminal = terminal;
    this.storage = storage;
    this.masters = new MasterFiles(app, storage);
  }

  /** Steps run one at a time, in order. After a fault none does, since the app's state may be broken. */
  readonly send: Send = (step) => {
    this.queue = this.queue
      .then(() => (this.isStopped ? undefined : this.run(step)))
      .catch((error) => {
        this.isStopped = true;
        showNotice(`Kitsmith has stopped after a fault. Reload the page to go on with what was saved. (${error})`);
      });
  };

  private async run(step: (app: App) => unknown): Promise<void> {
    const app = this.app;
    await step(app);
    const text = app.text_to_copy();
    if (text !== undefined) {
      app.copied(await copy(text));
    }
    const request = app.take_request();
    if (request) {
      await this.carryOut(request);
      request.free();
    }
    // A frame that says "saved" waits until that is true.
    if (this.collectChanges()) {
      await this.store("strict");
    }
    do {
      this.terminal.write(app.draw());
    } while (app.after_draw());

    const hadFailed = this.hasStorageFailed;
    const hasUpdatedFile = await this.masters.update();
    this.collectChanges();
    if (this.storage.hasWaiting && !hadFailed) {
      await this.store("relaxed");
    }
    if (hasUpdatedFile || this.hasStorageFailed !== hadFailed) {
      this.terminal.write(app.draw());
    }
  }

  /** True if one of them must be stored before the next frame. */
  private collectChanges(): boolean {
    let isAwaited = false;
    for (const change of this.app.take_changes()) {
      this.storage.add(change.path, change.bytes);
      isAwaited ||= change.is_awaited;
      change.free();
    }
    return isAwaited;
  }

  async store(durability: IDBTransactionDurability): Promise<void> {
    const failure = await this.storage.write(durability);
    this.hasStorageFailed = failure !== undefined;
    // There is nothing to warn of once the work is in its file.
    const isInItsFile = this.app.library_bytes() !== undefined && !this.app.has_changes_to_save();
    this.app.note_stored(failure, durability === "relaxed" || !isInItsFile);
  }

  private async carryOut({ kind, name, bytes }: Request): Promise<void> {
    switch (kind) {
      case RequestKind.Download:
        this.app.add_to_message(download(name, bytes) ? `Downloaded ${name}.` : "It is open in a new tab.");
        break;
      case RequestKind.SaveFile:
        await this.masters.save();
        break;
      case RequestKind.EraseEverything:
        await this.storage.erase();
        this.isStopped = true;
        location.reload();
        break;
      case RequestKind.ChooseLibrary:
        chooseLibrary((file, handle) => this.takeFile(kind, file, handle));
        break;
      default:
        chooseFile((file) => this.takeFile(kind, file));
    }
  }

  takeFile(kind: RequestKind, file: File, handle?: FileSystemFileHandle): void {
    this.send(async (app) => {
      // One byte too many is enough for the app to refuse it, and to say why.
      const bytes = await bytesOf(file.slice(0, LARGEST_FILE + 1)).catch(() => undefined);
      if (!bytes) {
        app.complain(`Cannot read ${file.name}.`);
      } else if (app.take_file(kind, file.name, bytes) && kind === RequestKind.ChooseLibrary) {
        this.masters.set(handle);
      }
    });
  }

  get wouldLoseWork(): boolean {
    return !this.isStopped && this.app.has_work_in_no_file();
  }
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

async function loadApp(): Promise<void> {
  const text = atob(element("wasm").textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    packed[index] = text.charCodeAt(index);
  }
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }) });
}

/** Waits until no other tab has the app open. Where there are no locks, the storage itself refuses a second writer. */
function waitForOtherTabs(): Promise<void> {
  return new Promise((resolve) => {
    const notice = setTimeout(showNotice, 300, "Kitsmith is open in another tab. Close that one to work here.");
    const goOn = () => {
      clearTimeout(notice);
      showNotice("");
      resolve();
      // The lock is held for as long as this stays pending.
      return new Promise(() => {});
    };
    (navigator.locks?.request("kitsmith", goOn) ?? Promise.reject()).catch(goOn);
  });
}

async function start(): Promise<void> {
  const storage = new Storage();
  const loading = Promise.all([waitForOtherTabs().then(() => storage.load()), loadApp()]);
  const terminal = openTerminal(element("terminal"));
  const [stored] = await loading;
  const files = new Files();
  for (const [path, bytes] of stored) {
    files.add(path, bytes);
  }
  const page = new Page(new App(files, new Intl.Locale(navigator.language).maximize().region), terminal, storage);
  listen(terminal, page.send);
  if (storage.isRefused) {
    page.send(() => page.store("relaxed"));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file, another] = Array.from(event.dataTransfer?.files ?? []);
    if (another) {
      page.send((app) => app.complain("Drop one file at a time."));
    } else if (file) {
      page.takeFile(/\.ini$/i.test(file.name) ? RequestKind.ChoosePatch : RequestKind.ChooseImport, file);
    }
  });
  addEventListener("beforeunload", (event) => page.wouldLoseWork && event.preventDefault());
}

start().catch((error) => showNotice(`Kitsmith cannot start in this browser. (${error})`));
