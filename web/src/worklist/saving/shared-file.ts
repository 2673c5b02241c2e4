// A list's file in a folder that colleagues may write to as well.

declare global {
  interface Window {
    /** Chromium's alone. Its picker of single files would empty the chosen one before it could be merged. */
    showDirectoryPicker?(options: { id: string; mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
  }
}

/** The header of an age file has a random salt within this many bytes, so no two saves begin alike. */
const HEADER_BYTES = 200;

/** What tells one save of a list from another. */
export async function fingerprint(file: Blob | undefined): Promise<string> {
  return file?.size ? `${file.size} ${await file.slice(0, HEADER_BYTES).text()}` : "";
}

export class SharedFile {
  readonly name: string;
  readonly #folder: FileSystemDirectoryHandle;

  constructor(folder: FileSystemDirectoryHandle, name: string) {
    this.#folder = folder;
    this.name = name;
  }

  /** The file as it is now, if there is one. */
  async read(): Promise<File | undefined> {
    try {
      return await (await this.#folder.getFileHandle(this.name)).getFile();
    } catch (error) {
      if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
      throw error;
    }
  }

  /** Replaces the file whole, unless it is no longer the one with the `expected` fingerprint. */
  async replace(expected: string, content: Blob): Promise<boolean> {
    const handle = await this.#folder.getFileHandle(this.name, { create: true });
    const draft = await handle.createWritable();
    await draft.write(content);
    const isUnchanged = (await fingerprint(await this.read())) === expected;
    await (isUnchanged ? draft.close() : draft.abort());
    return isUnchanged;
  }
}
