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

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
