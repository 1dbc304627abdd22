import { printable } from "../base/errors.ts";
import { wrapped } from "./width.ts";

const CODES = { bold: "1", dim: "2", red: "31", green: "32", yellow: "33", cyan: "36" } as const;

/** Colour is for people: never in a pipe, and never under `NO_COLOR`. */
function hasColor(): boolean {
  return !Deno.noColor && Deno.stdout.isTerminal();
}

/** Wraps text in SGR codes, such as "48;5;223" for a background. */
export function paint(codes: string, text: string): string {
  return hasColor() ? `\x1b[${codes}m${text}\x1b[0m` : text;
}

export function styled(style: keyof typeof CODES, text: string): string {
  return paint(CODES[style], text);
}

/** Users' text or ours, in lines that fit the screen. */
export function paragraph(text: string, style?: keyof typeof CODES): string[] {
  return wrapped(printable(text)).map((line) => style ? styled(style, line) : line);
}

export function percent(share: number, places: number = 1): string {
  return `${(100 * share).toFixed(places)}%`;
}

export function signed(value: number, places: number = 0): string {
  return `${value > 0 ? "+" : ""}${value.toFixed(places)}`;
}

/** To follow a figure. One that is in doubt never looks sure, and one that is not gets nothing. */
export function plusOrMinus(error: number = 0): string {
  return error > 0 ? ` ± ${Math.max(0.1, error).toFixed(1)}` : "";
}
