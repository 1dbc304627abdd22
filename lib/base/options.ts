// Typed settings read from text: the common ground of command flags and player options.
import { quote, UsageError } from "./errors.ts";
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
