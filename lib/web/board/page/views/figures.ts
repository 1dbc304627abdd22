// Numbers as people read them.

export function percent(share: number, places: number = 1): string {
  return `${(100 * share).toFixed(places)}%`;
}

export function signed(value: number, places: number = 0): string {
  const text = Math.abs(value).toFixed(places);
  return Number(text) === 0 ? text : `${value < 0 ? "−" : "+"}${text}`;
}

export function whole(value: number): string {
  return `${value}`.replace("-", "−");
}

export { counted } from "../../../../base/text.ts";
