// Blocks of shared memory that come back. WebAssembly memory cannot shrink, so a block that is
// given back waits in a slot for the next borrower of that size, on any thread.
import { allocate, type Block } from "./shared_memory.ts";

// In 32-bit words of the memory's first page. A slot holds a free block's address, or
// VACATED. They fill in order, so the first that is still 0 ends a search.
const [FIRST_SLOT, END_OF_SLOTS] = [8192, 16384];
const VACATED = -1;
/** Before each block, for its size. It keeps the block on a cache line. */
const HEADER_BYTES = 64;

/** Disposing of it gives the block back. Nothing may touch the block after that. */
export interface Loan extends Block, Disposable {}

let ledger: Set<Loan> | undefined;

/** From now on this thread's open loans are listed here, so that they can be called in together. */
export function keepLedger(loans: Set<Loan>): void {
  ledger = loans;
}

/** Zeroed bytes. */
export function borrow(memory: WebAssembly.Memory, bytes: number, onReturn?: () => void): Loan {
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
      onReturn?.();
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
