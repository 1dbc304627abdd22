import { InputError } from "../base/errors.ts";
import { isStorable } from "../formats/slog/encode.ts";
import { scratchFolder } from "../host/files.ts";
import type { Klv } from "../lexicon/klv.ts";
import type { Engine } from "../movegen/engine.ts";
import { writeHeader } from "./header.ts";
import { packLeaves } from "./leaves.ts";
import { packOf } from "./pack.ts";
import { PACK_ADDRESS } from "./pack_layout.ts";
import { packLines } from "./profile.ts";
import { compileForConsole } from "./toolchain.ts";

/** Flash cartridges and emulators expect whole banks. */
const BANK_BYTES = 128 * 1024;

export interface Rom {
  readonly bytes: Uint8Array;
  readonly checksum: number;
  /** Bytes of each part, which add up to the whole. */
  readonly sizes: Record<string, number>;
  readonly ramBytes: number;
  /** The leave values that it plays with. */
  readonly leaves: Klv;
}

export async function buildRom(engine: Engine, shadow: boolean): Promise<Rom> {
  const { name } = engine.lexicon;
  if (!isStorable(engine.rules)) {
    throw new InputError(
      `A ROM plays with English tiles, and ${name} is for the ${engine.rules.tiles.name} set`,
    );
  }
  await using folder = await scratchFolder();
  const { bytes: code, symbols, lines, ramBytes } = await compileForConsole(shadow, folder.path);
  const leaves = packLeaves(engine);
  const pack = packOf(engine, leaves, { lexicon: name, shadow, symbols, lines: packLines(lines) });
  const used = PACK_ADDRESS + pack.bytes.length;
  const bytes = new Uint8Array(Math.ceil(used / BANK_BYTES) * BANK_BYTES);
  bytes.set(code);
  bytes.set(pack.bytes, PACK_ADDRESS);
  const sizes = {
    ...pack.sizes,
    code: code.length,
    free: bytes.length - pack.bytes.length - code.length,
  };
  return { bytes, checksum: writeHeader(bytes, name), sizes, ramBytes, leaves: leaves.decoded };
}
