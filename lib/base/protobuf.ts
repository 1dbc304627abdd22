// Protocol buffers, as much of them as ONNX files use. A library would be a download for each
// command that opens a model.
import { InputError } from "./errors.ts";

type Kind = "int" | "float" | "double" | "string" | "bytes" | Fields;

/** Each field's number and kind, and whether it is a list, in the order of their numbers. */
export interface Fields {
  readonly [name: string]: readonly [number: number, kind: Kind, list?: "list"];
}

type ValueOf<K> = K extends "int" | "float" | "double" ? number
  : K extends "string" ? string
  : K extends "bytes" ? Uint8Array
  : K extends Fields ? Message<K>
  : never;

/** As decoded: an absent field is empty or 0, or undefined if it is a message. */
export type Message<F extends Fields> = {
  -readonly [Name in keyof F]: F[Name][2] extends "list" ? ValueOf<F[Name][1]>[]
    : F[Name][1] extends Fields ? ValueOf<F[Name][1]> | undefined
    : ValueOf<F[Name][1]>;
};

const [VARINT, FIXED_64, SIZED, FIXED_32] = [0, 1, 2, 5];
const NUMBER_WIRES: Record<string, number> = { int: VARINT, float: FIXED_32, double: FIXED_64 };
const EMPTY: Record<string, unknown> = { string: "", bytes: new Uint8Array() };

/** Fields that we have no name for are kept under this key, and written back. */
const UNKNOWN = Symbol("unknown fields");

type Loose = Record<string, unknown> & { [UNKNOWN]?: Uint8Array[] };

function wireOf(kind: Kind): number {
  return typeof kind === "string" ? NUMBER_WIRES[kind] ?? SIZED : SIZED;
}

class Reader {
  at = 0;
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isDone(): boolean {
    return this.at === this.bytes.length;
  }

  take(count: number): Uint8Array {
    if (count < 0 || this.at + count > this.bytes.length) throw new InputError("it is cut short");
    return this.bytes.subarray(this.at, this.at += count);
  }

  varint(): number {
    let value = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const [byte] = this.take(1);
      value |= BigInt(byte & 127) << shift;
      if (byte < 128) return Number(BigInt.asIntN(64, value));
    }
    throw new InputError("a number in it has no end");
  }

  next(wire: number): number | Uint8Array {
    if (wire === VARINT) return this.varint();
    if (wire === SIZED) return this.take(this.varint());
    if (wire !== FIXED_32 && wire !== FIXED_64) throw new InputError("it is in another format");
    const { buffer, byteOffset } = this.take(wire === FIXED_32 ? 4 : 8);
    const view = new DataView(buffer, byteOffset);
    return wire === FIXED_32 ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }
}

export function decodeMessage<F extends Fields>(fields: F, bytes: Uint8Array): Message<F> {
  // What is absent is inherited, so that it is not written back.
  const absent: Loose = {};
  const message: Loose = Object.create(absent);
  const names = new Map<number, string>();
  for (const [name, [number, kind, list]] of Object.entries(fields)) {
    names.set(number, name);
    if (list) message[name] = [];
    else if (typeof kind === "string") absent[name] = EMPTY[kind] ?? 0;
  }
  for (const reader = new Reader(bytes); !reader.isDone;) {
    const start = reader.at;
    const tag = reader.varint();
    const [name, wire] = [names.get(tag >>> 3), tag & 7];
    const value = reader.next(wire);
    if (name === undefined) {
      (message[UNKNOWN] ??= []).push(bytes.subarray(start, reader.at));
      continue;
    }
    const [, kind, list] = fields[name];
    const values = message[name] as unknown[];
    if (wire === wireOf(kind)) {
      const decoded = typeof kind !== "string"
        ? decodeMessage(kind, value as Uint8Array)
        : kind === "string"
        ? new TextDecoder().decode(value as Uint8Array)
        : value;
      if (list) values.push(decoded);
      else message[name] = decoded;
    } else if (list && wire === SIZED) {
      const packed = new Reader(value as Uint8Array);
      while (!packed.isDone) values.push(packed.next(wireOf(kind)));
    } else throw new InputError("it is in another format");
  }
  return message as Message<F>;
}

function varintOf(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function bytesOf(kind: Kind, value: unknown): Uint8Array {
  if (typeof kind !== "string") return encodeMessage(kind, value as object);
  if (kind === "int") return varintOf(value as number);
  if (kind === "string") return new TextEncoder().encode(value as string);
  if (kind === "bytes") return value as Uint8Array;
  return new Uint8Array((kind === "float" ? Float32Array : Float64Array).of(Number(value)).buffer);
}

export function encodeMessage(fields: Fields, message: object): Uint8Array<ArrayBuffer> {
  const parts: Uint8Array[] = [];
  const put = (number: number, wire: number, bytes: Uint8Array): void => {
    parts.push(varintOf(number << 3 | wire));
    if (wire === SIZED) parts.push(varintOf(bytes.length));
    parts.push(bytes);
  };
  for (const [name, [number, kind, list]] of Object.entries(fields)) {
    const value = Object.hasOwn(message, name) ? (message as Loose)[name] : undefined;
    if (value === undefined) continue;
    const items = (list ? value as unknown[] : [value]).map((item) => bytesOf(kind, item));
    const isPacked = list && wireOf(kind) !== SIZED && items.length > 0;
    if (isPacked) put(number, SIZED, joined(items));
    else for (const item of items) put(number, wireOf(kind), item);
  }
  return joined(parts.concat((message as Loose)[UNKNOWN] ?? []));
}
