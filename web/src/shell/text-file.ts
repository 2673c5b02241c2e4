const MEGABYTE = 1 << 20;

/** Windows editors mark UTF-16 with its first two bytes, and older ones save Windows-1252. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The text of a plain text file of up to a megabyte. No error quotes it. */
export async function readTextFile(file: File): Promise<string> {
  if (file.size > MEGABYTE) {
    throw new Error(`the file has ${Math.ceil(file.size / MEGABYTE)} MB; the limit is 1 MB`);
  }
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0") || /^(%PDF|\{\\rtf)/.test(text)) {
    throw new Error("it is not plain text; save it as a .txt file, or paste its paragraphs");
  }
  if (!text.trim()) throw new Error("it is empty");
  return text;
}
