// Text that keeps within the screen.
const USUAL_WIDTH = 80;
const LEAST_WIDTH = 40;

/** Into a pipe, text is laid out for the usual terminal. */
export function screenWidth(): number {
  const columns = Deno.stdout.isTerminal() && Deno.consoleSize().columns;
  return Math.max(LEAST_WIDTH, columns || USUAL_WIDTH);
}

export function wrapped(text: string, width: number = screenWidth()): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, "g")) ?? [];
}

/** A path keeps its end. A name keeps both, since either may tell it from another. */
export function shortened(text: string, width: number): string {
  if (text.length <= width) return text;
  const head = /[/\\]/.test(text) || text[0] === "…" ? 0 : Math.floor(width / 2);
  return `${text.slice(0, head)}…${text.slice(head + 1 - width)}`.toWellFormed();
}
