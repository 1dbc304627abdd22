// What /api/run answers.

export type Figures = Record<string, number>;

export interface Metrics {
  type: "loss" | "generation";
  generation: number;
  rows: number;
  loss: number;
  match?: { games: number; winRate: number; winRateError: number };
  truth?: Figures;
  heldOut?: { calibration?: { predicted: number; actual: number }[] } & Record<string, unknown>;
}

export interface Run {
  folder: string;
  status?: {
    trainer: string;
    phase: string;
    generation: number;
    learningRate: number;
    checkpointAt?: number;
  };
  control: { paused?: boolean; learningRate?: number };
  metrics: Metrics[];
  truth?: { moves: { cgp: string; move: string; truth: number; model: number; table: number }[] };
}
