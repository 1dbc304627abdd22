/** Input that cannot be used. The message is one line for the user; no stack trace goes with it. */
export class InputError extends Error {
  /** Tells the kinds apart on another thread, where `instanceof` cannot. */
  override name = "InputError";
}

/** Its message leaves the line to whoever knows the file's name. */
export class LineError extends InputError {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** A wrong flag, argument or player option. */
export class UsageError extends InputError {
  override name = "UsageError";
}

/** A file or stream that cannot be written. */
export class OutputError extends InputError {
  override name = "OutputError";
}

/** A model that cannot be used, whatever the position. */
export class ModelError extends InputError {
  override name = "ModelError";
}

/** Runs `work`, and puts `place` (a file, or a file and line) in front of any input error. */
export function at<T>(place: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    error.message = `${typeof place === "string" ? place : place()}: ${error.message}`;
    throw error;
  }
}

/** A user's value inside a message: quoted, with control characters escaped, cut short if long. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 100 ? `${value.slice(0, 97)}...` : value);
}

/** Users' text for a terminal: control and direction-changing characters are spelled out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
