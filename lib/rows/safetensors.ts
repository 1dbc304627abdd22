// Rows in the safetensors format: 8 bytes with the length of a JSON header, the header, the data.
import { ARRAYS, type RowLayout, type Rows, type TensorLayout } from "./tensors.ts";

export const LENGTH_BYTES = 8;

export type Metadata = Readonly<Record<string, string>>;

export function lengthBytes(length: number): Uint8Array {
  const bytes = new Uint8Array(LENGTH_BYTES);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(length), true);
  return bytes;
}

/** All that comes before the tensors, which follow in the layout's order. It has `room` at least. */
export function formatHead(
  layout: RowLayout,
  count: number,
  metadata: Metadata,
  room: number = 0,
): Uint8Array {
  let end = 0;
  const tensors = layout.map(({ name, dtype, shape, width }) => {
    const offsets = [end, end += count * width * ARRAYS[dtype].BYTES_PER_ELEMENT];
    return [name, { dtype, shape: [count, ...shape], data_offsets: offsets }];
  });
  const json = JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(tensors) });
  const text = new TextEncoder().encode(json);
  // Spaces keep the tensors aligned, for a reader that maps the file into memory.
  const length = Math.max(
    room - LENGTH_BYTES,
    Math.ceil(text.length / LENGTH_BYTES) * LENGTH_BYTES,
  );
  const head = new Uint8Array(LENGTH_BYTES + length).fill(" ".charCodeAt(0));
  head.set(lengthBytes(length));
  head.set(text, LENGTH_BYTES);
  return head;
}

export function bytesOf(rows: Rows, { name }: TensorLayout): Uint8Array {
  const { buffer, byteOffset, byteLength } = rows[name]!;
  return new Uint8Array(buffer, byteOffset, byteLength);
}
