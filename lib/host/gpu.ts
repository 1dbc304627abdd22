// The GPU, through WebGPU and the array library jax-js.
import { InputError } from "../base/errors.ts";
import { environmentVariable } from "./environment.ts";
import { importPackage } from "./packages.ts";

/** The package's own types would make every command download it. */
// deno-lint-ignore no-explicit-any
export type Untyped = any;

export interface Gpu {
  /** The module of jax-js, with this GPU as its default device. */
  readonly jax: Untyped;
  readonly name: string;
  /** The driver draws on the CPU. */
  readonly isSoftware: boolean;
  /** Of one array. */
  readonly maxBytes: number;
  /** Runs one piece of work at a time, and throws what the device refused, where jax-js would go on. */
  run<Result>(work: () => Promise<Result>): Promise<Result>;
}

let opened: Promise<Gpu> | undefined;

/** One for each thread. */
export function openGpu(): Promise<Gpu> {
  return opened ??= connect();
}

/** Nothing where there is no driver. */
export async function findAdapter(): Promise<GPUAdapter | undefined> {
  // With no desktop to ask which card it prefers, Mesa would complain on standard error.
  if (!["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].some(environmentVariable)) {
    Deno.env.set("NODEVICE_SELECT", "1");
  }
  return await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }) ?? undefined;
}

async function connect(): Promise<Gpu> {
  const adapter = await findAdapter();
  if (!adapter) {
    throw new InputError(
      "WebGPU finds no GPU; install your card's Vulkan driver, or mesa-vulkan-drivers to try it on the CPU",
    );
  }
  const name = adapter.info.description;
  const jax = await importPackage<Untyped>("@jax-js/jax@0.1.25", "WebGPU");
  if (!(await jax.init("webgpu")).includes("webgpu")) {
    throw new InputError(`WebGPU cannot start on ${name}`);
  }
  jax.defaultDevice("webgpu");
  const device: GPUDevice = jax.getWebGPUDevice();
  const watched = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    device.pushErrorScope("out-of-memory");
    device.pushErrorScope("validation");
    const outcome = Promise.try(work);
    await outcome.catch(() => {});
    const [invalid, full] = [await device.popErrorScope(), await device.popErrorScope()];
    if (full) throw new InputError(`${name} is out of memory`);
    if (invalid) throw new InputError(`${name}: ${invalid.message.replace(/\s+/g, " ").trim()}`);
    return outcome;
  };
  let last: Promise<unknown> = Promise.resolve();
  return {
    jax,
    name,
    isSoftware: adapter.info.isFallbackAdapter,
    maxBytes: Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize),
    run<Result>(work: () => Promise<Result>): Promise<Result> {
      const result = last.then(() => watched(work));
      last = result.catch(() => {});
      return result;
    },
  };
}

/** A flat array on the GPU, padded with zeros to `length`. WebGPU has no bytes, so they go four to a word. */
export function upload(
  { jax }: Gpu,
  values: Float32Array | Uint8Array,
  length: number = values.length,
): Untyped {
  const isBytes = values instanceof Uint8Array;
  const padded = isBytes ? new Uint8Array(length) : new Float32Array(length);
  padded.set(values);
  return jax.numpy.array(isBytes ? new Uint32Array(padded.buffer) : padded);
}

/** The bytes of an `upload`, as a flat array of integers. */
export function unpackBytes({ jax: { numpy: np } }: Gpu, words: Untyped): Untyped {
  const shifts = np.arange(0, 32, 8, { dtype: np.uint32 });
  return np.bitwiseAnd(np.rightShift(words.reshape([-1, 1]), shifts), 255).astype(np.int32).ravel();
}
