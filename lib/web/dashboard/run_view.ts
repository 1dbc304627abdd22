// What the dashboard's server says of a run.
import type { Infer } from "../../base/schema.ts";
import type { LeavesSchema, MetricsSchema, WinTableSchema } from "../../train/record_schema.ts";
import type { Control, Settings, Status, TruthComparison } from "../../train/run_types.ts";

export type Metrics = Infer<typeof MetricsSchema>;
export type Leaves = Infer<typeof LeavesSchema>;
export type WinTable = Infer<typeof WinTableSchema>;
export type RunRecord = Metrics | Leaves | WinTable;

export interface Standing {
  trainer: string;
  phase: Status["phase"] | "finished";
  /** How many generations are over. */
  completed: number;
  /** How many were asked for. */
  generations?: number;
  settings: Settings;
}

export interface Run {
  folder: string;
  /** Absent until a trainer has started. */
  standing?: Standing;
  status?: Status;
  control: Control;
  metrics: RunRecord[];
  truth?: TruthComparison;
}

export type RunNews = Run | { fault: string };
