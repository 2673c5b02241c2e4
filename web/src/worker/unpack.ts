// Turns the page's data blocks back into bytes. web/build/pack.js writes them.

/** The bytes that a text in base 91 stands for. */
export function fromBase91(text: string): Uint8Array<ArrayBuffer> {
  const codes = new TextEncoder().encode(text);
  const bytes = new Uint8Array(Math.floor((6.5 * codes.length) / 8));
  // The digits run from "#" on, and skip "<". One past the end is zero.
  const digit = (code = 35) => code - (code > 60 ? 36 : 35);
  let bits = 0;
  let count = 0;
  for (let from = 0, to = 0; to < bytes.length; to++) {
    if (count < 8) {
      bits |= (digit(codes[from++]) + 91 * digit(codes[from++])) << count;
      count += 13;
    }
    bytes[to] = bits;
    bits >>= 8;
    count -= 8;
  }
  return bytes;
}

/** The content of a gzipped file that is given in base 91. */
export function unpack(text: string): ReadableStream<Uint8Array> | undefined {
  return new Response(fromBase91(text)).body?.pipeThrough(new DecompressionStream("gzip"));
}

/** The bytes that a base64 text stands for. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
