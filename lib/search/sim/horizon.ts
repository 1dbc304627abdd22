// A model in the win table's place at the end of rollouts. Only a simulation that has one loads this.
import { Evaluator } from "../../evaluation/evaluator.ts";
import { chanceOf } from "../../evaluation/head.ts";
import type { Model } from "../../evaluation/model.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Horizon, HorizonSource } from "./sim_worker.ts";

export function horizonOf(model: Model): HorizonSource {
  return { module: import.meta.url, setup: model };
}

export async function openHorizon(model: Model, engine: Engine): Promise<Horizon> {
  const evaluator = await Evaluator.open(engine, model);
  return async (ends) => {
    const batch = ends.map(({ position, rated }) => ({ position, moves: [rated] }));
    return (await evaluator.rate(batch)).map(chanceOf);
  };
}
