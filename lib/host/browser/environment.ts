import { BUNDLED_LEXICA, USER_DATA } from "./places.ts";

export const IN_BROWSER = true;

export function environmentVariable(name: string): string | undefined {
  return name === "TILEPIPE_LEXICA" ? BUNDLED_LEXICA : undefined;
}

export function userDataFolder(): string {
  return USER_DATA;
}

export const KERNEL_BUILD = "kernel.wasm";
