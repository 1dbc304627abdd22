// Typed settings read from text: the common ground of command flags and player options.
import { at, quote, UsageError } from "./errors.ts";
import { suggestion } from "./suggest.ts";

export type Parser<T> = (text: string) => T;

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): Parser<number> {
  return (text) => {
    const value = /^[+-]?\d[\d_]*$/.test(text) ? Number(text.replaceAll("_", "")) : NaN;
    if (value >= min && value <= max) return value;
    throw new UsageError(`Expected a whole number ${range(min, max)}, not ${quote(text)}`);
  };
}

export function decimal(min: number, max: number = Number.MAX_SAFE_INTEGER): Parser<number> {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new UsageError(`Expected a number ${range(min, max)}, not ${quote(text)}`);
  };
}

/** Holds a program's options to the limits that flags have. Those that are absent pass. */
export function checkNumbers(options: object, limits: Record<string, Parser<number>>): void {
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && key in limits) at(quote(key), () => limits[key](`${value}`));
  }
}

export function oneOf<const T extends string>(...choices: T[]): Parser<T> {
  return (text) => {
    const choice = choices.find((name) => name === text.toLowerCase());
    if (choice !== undefined) return choice;
    throw new UsageError(`Unknown value ${quote(text)}${suggestion(text, choices)}`);
  };
}

export function webAddress(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? "")) return text;
  throw new UsageError(`Expected an http or https address, not ${quote(text)}`);
}

export const anyText: Parser<string> = (text) => text;

function range(min: number, max: number): string {
  return max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
}
