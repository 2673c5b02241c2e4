// Packs a file into text for the page. web/src/worker/unpack.ts undoes it.

import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";

/** The printable characters from "#" on, without the "<" that could end the element. */
const DIGITS = Array.from({ length: 92 }, (_, at) => 35 + at).filter((code) => code !== 60);

/**
 * Two digits of base 91 for every 13 bits, lowest first, which is 8% shorter than base64. A rest of
 * under 7 bits takes one digit, so that the text's length tells that of the bytes.
 */
export function toBase91(bytes) {
  const text = [];
  let [bits, count] = [0, 0];
  const write = (value) => text.push(DIGITS[value % 91], DIGITS[Math.floor(value / 91)]);
  for (const byte of bytes) {
    bits |= byte << count;
    count += 8;
    if (count < 13) continue;
    write(bits & 0x1fff);
    [bits, count] = [bits >> 13, count - 13];
  }
  if (count > 6) write(bits);
  else if (count > 0) text.push(DIGITS[bits]);
  return Buffer.from(text).toString();
}

/** The bytes gzipped, in base 91. `tightly` saves a further 5%, and takes seconds. */
export async function pack(bytes, { tightly }) {
  return toBase91(tightly ? await gzipAsync(bytes, { numiterations: 1 }) : gzipSync(bytes));
}
