// Views are plain text and numbers, so that a page or a script needs none of the engine.

/** Squares are numbered `row * size + column`. */
export interface BoardView {
  size: number;
  start: number;
  /** By square: "", or such as "2L" and "3W". */
  premiums: string[];
  /** By square: "", a letter, or a letter in lower case for a blank. */
  tiles: string[];
  /** The squares of the last play. */
  marked: number[];
  /** By letter, in the order of the alphabet. */
  points: Record<string, number>;
}

export interface Placement {
  square: number;
  /** Lower case for a blank. */
  letter: string;
}

export interface SheetLine {
  player: number;
  kind: string;
  /** As GCG writes it. The other player's exchange shows only its count. */
  move: string;
  /** For people. */
  label: string;
  score: number;
  total: number;
  rack?: string;
}

export interface SessionView {
  type: "state";
  version: number;
  lexicon: string;
  challenge: string;
  board: BoardView;
  /** From this seat's side. */
  cgp: string;
  /** Absent for a spectator. Seat 0 moves first. */
  seat?: number;
  onTurn: number;
  rack: string[];
  players: { name: string; score: number; tiles: number; human: boolean }[];
  bag: number;
  /** The bag and the other rack together. */
  unseen: { letter: string; count: number }[];
  turns: SheetLine[];
  end: "out" | "stalemate" | "unfinished";
  thinking: boolean;
  notice: string;
  can: { move: boolean; exchange: boolean; challenge: boolean; undo: boolean };
  /** Once the game is over. */
  gcg?: string;
}

export interface ListedMove {
  move: string;
  label: string;
  kind: string;
  score: number;
  leave: string;
  equity: number;
  placements: Placement[];
  sim?: { win: number; winError: number; equity: number };
}

/** One position of a game that is being studied. */
export interface StudyStep {
  turn: number;
  player: number;
  rack: string[];
  scores: number[];
  board: BoardView;
  played?: string;
  placements: Placement[];
}
