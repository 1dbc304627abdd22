import type { StartWorker } from "../host/worker_messages.ts";
import { type GeneratorGround, startKernel } from "./kernel.ts";

export interface MapSite extends GeneratorGround {
  /** Of the map, which has been laid out. */
  readonly address: number;
}

/** The tables of one length of word, or the playable table's marks for the words of one initial. */
export type MapJob = { readonly length: number } | { readonly initial: number };

export const startWorker: StartWorker<MapSite, MapJob, void> = (site) => {
  const kernel = startKernel(site.kernel, site);
  return (job) =>
    "length" in job
      ? kernel.fillWordTables(site.address, job.length)
      : kernel.markPlayableRacks(site.address, job.initial);
};
