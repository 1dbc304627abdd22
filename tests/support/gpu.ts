import { findAdapter } from "../../lib/host/gpu.ts";

const hasGpu = await findAdapter() !== undefined;

/** A software driver will do, such as Mesa's. */
export function gpuTest(name: string, fn: () => Promise<void>) {
  Deno.test({ name: name + (hasGpu ? "" : " (skipped: no WebGPU driver)"), ignore: !hasGpu, fn });
}
