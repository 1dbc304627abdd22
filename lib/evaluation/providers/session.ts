// What every provider makes of an ONNX file.

/** An input that a graph declares. A length that is not fixed is a name, or negative. */
export interface Port {
  readonly name: string;
  /** Such as `float32` or `uint8`. */
  readonly type?: string;
  readonly shape?: readonly (number | string)[];
}

/** The values for a port, of its type. The first of `dims` counts the rows. */
export interface Feed {
  readonly data: Float32Array | Uint8Array;
  readonly dims: readonly number[];
}

export interface Session {
  readonly ports: readonly Port[];
  /** Gives the output of that name, if there is one. */
  run(feeds: Record<string, Feed>, output: string): Promise<Float32Array | undefined>;
}
