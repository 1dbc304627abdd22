// What node:path and node:url give, without loading them (see node.ts), except on Windows.
import { nodeModule } from "./node.ts";

const POSIX = {
  sep: "/",
  delimiter: ":",
  join(...parts: string[]): string {
    const path = parts.filter(Boolean).join("/");
    const root = path[0] === "/" ? "/" : "";
    const names: string[] = [];
    for (const name of path.split("/")) {
      if (name === "" || name === ".") continue;
      if (name === ".." && (names.at(-1) ?? "..") !== "..") names.pop();
      else if (name !== ".." || !root) names.push(name);
    }
    const joined = root + names.join("/") || ".";
    return path.endsWith("/") && joined !== "/" ? `${joined}/` : joined;
  },
  resolve(...parts: string[]): string {
    const last = parts.findLastIndex((part) => part[0] === "/");
    return POSIX.join(...last < 0 ? [Deno.cwd(), ...parts] : parts.slice(last), ".");
  },
  dirname: (path: string): string =>
    /^(?:(\/\/)|(.+)\/)[^/]+\/*$/s.exec(path)?.findLast(Boolean) ?? (path[0] === "/" ? "/" : "."),
  basename: (path: string): string => path.split("/").findLast(Boolean) ?? "",
  extname: (path: string): string =>
    /^(?!\.\.$).+(\.[^.]*)$/s.exec(POSIX.basename(path))?.[1] ?? "",
};

const IS_WINDOWS = Deno.build.os === "windows";

export const { basename, delimiter, dirname, extname, join, resolve, sep }: typeof POSIX =
  IS_WINDOWS ? nodeModule("node:path") : POSIX;

export function pathOfFileUrl(url: URL | string): string {
  const isPlain = !IS_WINDOWS && /^file:\/\/\/(?!.*%2f)/i.test(`${url}`);
  return isPlain
    ? decodeURIComponent(new URL(url).pathname)
    : nodeModule("node:url").fileURLToPath(url);
}
