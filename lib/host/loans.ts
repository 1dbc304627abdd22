// Blocks of shared memory that come back. WebAssembly memory cannot shrink, so a block that is
// given back waits in a slot for the next borrower of that size, on any thread.
import { sleep } from "./event_loop.ts";
import { IDLE_RATION_BYTES, RATION_BYTES } from "./room.ts";
import { allocate, type Block } from "./shared_memory.ts";

// In 32-bit words of the memory's first page. A slot holds a free block's address, or
// VACATED. They fill in order, so the first that is still 0 ends a search.
const RATIONED_TOTAL = 2;
const [FIRST_SLOT, END_OF_SLOTS] = [8192, 16384];
const VACATED = -1;
/** Before each block, for its size. It keeps the block on a cache line. */
const HEADER_BYTES = 64;

const WAIT_MILLISECONDS = 2;

/** Disposing of it gives the block back. Nothing may touch the block after that. */
export interface Loan extends Block, Disposable {}

let ledger: Set<Loan> | undefined;

/** From now on this thread's open loans are listed here, so that they can be called in together. */
export function keepLedger(loans: Set<Loan>): void {
  ledger = loans;
}

/** Zeroed bytes. */
export function borrow(memory: WebAssembly.Memory, bytes: number): Loan {
  return lend(memory, bytes, 0);
}

/** For large blocks that every thread may want: waits while the others hold too many. */
export async function borrowRationed(memory: WebAssembly.Memory, bytes: number): Promise<Loan> {
  const words = new Int32Array(memory.buffer);
  for (;;) {
    const total = Atomics.load(words, RATIONED_TOTAL);
    if (total > 0 && total + bytes > RATION_BYTES) await sleep(WAIT_MILLISECONDS);
    else if (Atomics.compareExchange(words, RATIONED_TOTAL, total, total + bytes) === total) break;
  }
  return lend(memory, bytes, bytes);
}

/** While it is, a rationed loan must be given back as soon as its work is done. */
export function isRationShort(memory: WebAssembly.Memory): boolean {
  return Atomics.load(new Int32Array(memory.buffer), RATIONED_TOTAL) > IDLE_RATION_BYTES;
}

function lend(memory: WebAssembly.Memory, bytes: number, rationed: number): Loan {
  const address = takeFreeBlock(memory, bytes) ?? newBlock(memory, bytes);
  const listedIn = ledger;
  let isOpen = true;
  const loan = {
    address,
    bytes,
    [Symbol.dispose](): void {
      if (!isOpen) return;
      isOpen = false;
      listedIn?.delete(loan);
      const words = new Int32Array(memory.buffer);
      for (let slot = FIRST_SLOT; slot < END_OF_SLOTS; slot++) {
        const held = words[slot];
        if (held <= 0 && Atomics.compareExchange(words, slot, held, address) === held) break;
      }
      Atomics.sub(words, RATIONED_TOTAL, rationed);
    },
  };
  listedIn?.add(loan);
  return loan;
}

function newBlock(memory: WebAssembly.Memory, bytes: number): number {
  const header = allocate(memory, HEADER_BYTES + bytes);
  new Int32Array(memory.buffer, header, 1)[0] = bytes;
  return header + HEADER_BYTES;
}

function takeFreeBlock(memory: WebAssembly.Memory, bytes: number): number | undefined {
  let words = new Int32Array(memory.buffer);
  for (let slot = FIRST_SLOT; slot < END_OF_SLOTS; slot++) {
    const address = words[slot];
    if (address === 0) return undefined;
    if (address === VACATED) continue;
    if (address + bytes > words.byteLength) {
      // Another thread may have grown the memory since this one looked.
      memory.grow(0);
      words = new Int32Array(memory.buffer);
    }
    if (words[(address - HEADER_BYTES) / 4] !== bytes) continue;
    if (Atomics.compareExchange(words, slot, address, VACATED) !== address) continue;
    new Uint8Array(memory.buffer, address, bytes).fill(0);
    return address;
  }
}
