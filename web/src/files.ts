// Files on the user's disk: choosing, downloading, and keeping a dimension's own file up to date.

import type { App } from "../../target/web/bindings/kitsmith.js";
import type { Storage } from "./storage.ts";

const LIBRARY_FILES: FilePickerAcceptType[] = [{ description: "Kitsmith", accept: { "application/json": [".json"] } }];

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** `take` is not called if the user cancels. */
export function chooseFile(take: (file: File) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

/** With its handle, where the browser gives one. */
export function chooseLibrary(take: (file: File, handle?: FileSystemFileHandle) => void): void {
  if (!window.showOpenFilePicker) {
    chooseFile(take);
    return;
  }
  showOpenFilePicker({ types: LIBRARY_FILES }).then(
    async ([handle]) => take(await handle.getFile(), handle),
    (error) => isCancellation(error) || chooseFile(take),
  );
}

function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** A page opens in a new tab, to be printed, unless the browser blocks that. Returns whether it was downloaded. */
export function download(name: string, bytes: Uint8Array): boolean {
  const isPage = name.endsWith(".html");
  const type = isPage ? "text/html" : "application/octet-stream";
  const address = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  if (isPage && window.open(address)) {
    return false;
  }
  const link = document.createElement("a");
  link.href = address;
  link.download = name;
  link.click();
  return true;
}

/** The file of each dimension, where the browser lets a page write to one. */
export class MasterFiles {
  private readonly handles = new Map<string, FileSystemFileHandle | undefined>();
  private readonly app: App;
  private readonly storage: Storage;

  constructor(app: App, storage: Storage) {
    this.app = app;
    this.storage = storage;
  }

  private async handle(): Promise<FileSystemFileHandle | undefined> {
    const library = this.app.library_path();
    if (!this.handles.has(library)) {
      this.handles.set(library, await this.storage.handle(library));
    }
    return this.handles.get(library);
  }

  /** For the open dimension. */
  set(handle: FileSystemFileHandle | undefined): void {
    this.handles.set(this.app.library_path(), handle);
    this.storage.keepHandle(this.app.library_path(), handle);
  }

  /** False, having said why, if it could not. The file is then no longer written to. */
  private async write(handle: FileSystemFileHandle, bytes: Uint8Array, wasJustChosen: boolean): Promise<boolean> {
    try {
      if (!wasJustChosen && !this.app.is_as_last_saved(await bytesOf(await handle.getFile()))) {
        throw new Error("it was changed elsewhere. Import it to merge the two");
      }
      const writer = await handle.createWritable();
      await writer.write(bytes as Uint8Array<ArrayBuffer>);
      await writer.close();
      this.app.note_in_file(handle.name, bytes);
      return true;
    } catch (error) {
      this.set(undefined);
      this.app.note_in_file(handle.name, undefined);
      const cause = error instanceof DOMException ? "it has gone, or cannot be changed" : (error as Error).message;
      this.app.complain(`${handle.name} was not written: ${cause}. Ctrl-S saves to another file.`);
      return false;
    }
  }

  /** After a change. It asks nothing, so it needs a permission that has been given already. True if it tried. */
  async update(): Promise<boolean> {
    const handle = this.app.has_changes_to_save() ? await this.handle() : undefined;
    const bytes = handle && this.app.library_bytes();
    if (!handle || !bytes || (await handle.queryPermission({ mode: "readwrite" })) !== "granted") {
      return false;
    }
    await this.write(handle, bytes, false);
    return true;
  }

  /** At the user's key. */
  async save(): Promise<void> {
    const [name, bytes] = [this.app.library_file_name(), this.app.library_bytes()];
    if (!bytes) {
      return;
    }
    const known = await this.handle();
    const isAllowed = (await known?.requestPermission({ mode: "readwrite" })) === "granted";
    let handle = isAllowed ? known : undefined;
    try {
      handle ??= await window.showSaveFilePicker?.({ suggestedName: name, types: LIBRARY_FILES });
    } catch (error) {
      if (isCancellation(error)) {
        return;
      }
    }
    if (!handle) {
      download(name, bytes);
      this.app.note_in_file(name, bytes);
      this.app.say(`Downloaded ${name}. Keep that file: it is the copy that lasts.`);
    } else if (await this.write(handle, bytes, !isAllowed)) {
      this.set(handle);
      this.app.say(`Saved ${handle.name}. Every change now goes into it too.`);
    }
  }
}
