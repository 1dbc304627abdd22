// What the small files of a run's folder hold. The dashboard's page reads these too.

export type Settings = Record<string, string | number | boolean | undefined>;

/** What the user asks of the trainer. */
export interface Control {
  paused?: boolean;
  /** In place of the schedule's. */
  learningRate?: number;
  /** A checkpoint is made whenever this changes. */
  checkpoint?: number;
}

/** The user changed the learning rate to this, after so many rows. */
export interface RateChange {
  rows: number;
  learningRate: number;
}

export interface Status {
  trainer: string;
  phase: "generating" | "training" | "paused" | "assessing" | "stopped";
  /** The one under way, or the next. */
  generation: number;
  /** The last one that was asked for. */
  generations?: number;
  /** Of this generation. */
  games?: { done: number; total: number };
  /** Only a network has one. */
  learningRate?: number;
  rateChanges?: RateChange[];
  settings?: Settings;
  pid?: number;
  /** As `Date.now` counts. */
  checkpointAt?: number;
}

/** Chances of winning after a move, with a draw as half. */
export interface ComparedMove {
  id: string;
  cgp: string;
  move: string;
  truth: number;
  model: number;
  table: number;
}

export interface TruthComparison {
  moves: ComparedMove[];
  /** Mean absolute errors. */
  errors: { model: number; table: number };
}
