import type { AnalysisService } from "../analysis/service.ts";
import type { Table } from "../session/table.ts";
import type { Shown } from "./play_screen.ts";

/** What a command of `play` works with. */
export interface Prompt {
  readonly table: Table;
  readonly service: AnalysisService;
  /** Whether a person types, and not a script. */
  readonly hasPerson: boolean;
  /** Comes with Ctrl-C. */
  readonly signal: AbortSignal;
  show(shown: Shown): void;
  /** The next line, trimmed. Nothing once the input has ended or the person quits. */
  ask(shown: Shown): Promise<string | undefined>;
  shuffleRack(): void;
}

export function isYes(line: string | undefined): boolean {
  return /^y(es)?$/i.test(line ?? "");
}

/** A line's first word in lower case, and the rest. */
export function splitCommand(line: string): [string, string] {
  const [, first, rest] = /^(\S*)\s*(.*)$/s.exec(line.trim())!;
  return [first.toLowerCase(), rest];
}
