// The cartridge header, at 0x100.
import { Buffer } from "node:buffer";

const BODY_START = 0x200;
const CHECKSUM = 0x18e;

/** The sum of the words after the header. */
function checksumOf(rom: Uint8Array): number {
  let total = 0;
  for (let at = BODY_START; at < rom.length; at += 2) {
    total = total + (rom[at] << 8 | rom[at + 1]) & 0xffff;
  }
  return total;
}

/** Fills the header in, in place, and returns the checksum. */
export function writeHeader(rom: Uint8Array, lexicon: string): number {
  const header = Buffer.from(rom.buffer, rom.byteOffset, BODY_START).fill(" ", 0x100);
  const title = `TILEPIPE ${lexicon.toUpperCase().replace(/[^ -~]/g, " ")}`.slice(0, 48);
  const texts = {
    0x100: "SEGA GENESIS",
    0x110: "(C)TLPP 2026.DEC",
    0x120: title,
    0x150: title,
    0x180: "GM 00000000-00",
    0x190: "J",
    0x1f0: "JUE",
  };
  for (const [at, text] of Object.entries(texts)) header.write(text, Number(at), "latin1");
  // The first and last addresses of ROM and of RAM.
  [0, rom.length - 1, 0xff0000, 0xffffff].forEach((address, index) =>
    header.writeUInt32BE(address, 0x1a0 + 4 * index)
  );
  header.writeUInt16BE(checksumOf(rom), CHECKSUM);
  return header.readUInt16BE(CHECKSUM);
}
