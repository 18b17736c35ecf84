// The browser's storage: a copy of the app's files, and the handles of the files that the user chose.

const FILES = "files";
const HANDLES = "handles";
/** Among the files, though no path: it changes with every write, so that one tab can tell that another has written. */
const REVISION = "revision";

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function completion(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

export class Storage {
  private database?: IDBDatabase;
  private revision: unknown;
  /** What is still to be written. No bytes means that the file is to go. */
  private readonly waiting = new Map<string, Uint8Array | undefined>();

  /** The stored files by their paths. Where storage is refused there are none, and every write will say so. */
  async load(): Promise<Map<string, Uint8Array>> {
    try {
      const opening = indexedDB.open("kitsmith", 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore(FILES);
        opening.result.createObjectStore(HANDLES);
      };
      const database = await result(opening);
      const store = database.transaction(FILES).objectStore(FILES);
      const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      const files = new Map(paths.map((path, index) => [String(path), contents[index]]));
      this.revision = files.get(REVISION);
      files.delete(REVISION);
      this.database = database;
      return files;
    } catch {
      return new Map();
    }
  }

  get isRefused(): boolean {
    return !this.database;
  }

  get hasWaiting(): boolean {
    return this.waiting.size > 0;
  }

  add(path: string, bytes: Uint8Array | undefined): void {
    this.waiting.set(path, bytes);
  }

  /** Writes all that waits, or none of it. Returns why it could not; the next call then tries again. */
  async write(durability: IDBTransactionDurability): Promise<string | undefined> {
    if (!this.database) {
      return "this browser does not let the page store anything";
    }
    try {
      const transaction = this.database.transaction(FILES, "readwrite", { durability });
      const store = transaction.objectStore(FILES);
      if ((await result(store.get(REVISION))) !== this.revision) {
        return "another tab has changed the browser's storage, or it was cleared";
      }
      const revision = Math.random();
      try {
        store.put(revision, REVISION);
        for (const [path, bytes] of this.waiting) {
          if (bytes) {
            store.put(bytes, path);
          } else {
            store.delete(path);
          }
        }
      } catch (error) {
        transaction.abort();
        throw error;
      }
      await completion(transaction);
      this.revision = revision;
      this.waiting.clear();
      return undefined;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "the browser's storage is full" : "the browser's storage has failed";
    }
  }

  async handle(library: string): Promise<FileSystemFileHandle | undefined> {
    try {
      return this.database && (await result(this.database.transaction(HANDLES).objectStore(HANDLES).get(library)));
    } catch {
      return undefined;
    }
  }

  /** If this fails, the user is merely asked for the file again after a reload. */
  keepHandle(library: string, handle: FileSystemFileHandle | undefined): void {
    try {
      this.database?.transaction(HANDLES, "readwrite").objectStore(HANDLES).put(handle, library);
    } catch {}
  }

  async erase(): Promise<void> {
    if (this.database) {
      const transaction = this.database.transaction([FILES, HANDLES], "readwrite", { durability: "strict" });
      transaction.objectStore(FILES).clear();
      transaction.objectStore(HANDLES).clear();
      await completion(transaction);
    }
  }
}
