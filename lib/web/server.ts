import { InputError, quote } from "../base/errors.ts";
import { systemReason } from "../host/files.ts";
import { type Access, guard, isLoopback } from "./guard.ts";
import { Hono } from "./hono.ts";

export const DEFAULT_HOST = "127.0.0.1";

export interface Address extends Partial<Access> {
  /** 0 takes any free port. */
  readonly port: number;
}

export interface Server extends AsyncDisposable {
  /** The address to open, with the token if there is one. */
  readonly url: string;
  readonly finished: Promise<void>;
}

/** Loopback unless told otherwise; beyond it there is always a token, made up if none is given. */
export function accessOf({ host = DEFAULT_HOST, token }: Partial<Access>): Access {
  return { host, token: token ?? (isLoopback(host) ? undefined : crypto.randomUUID()) };
}

/** Serves `routes` behind the guard. An `InputError` thrown by a route is answered with 400. */
export function listen(routes: Hono, address: Address): Server {
  const access = accessOf(address);
  const app = new Hono().use(guard(access)).route("/", routes).onError((error, context) =>
    context.text(`${error.message}\n`, error instanceof InputError ? 400 : 500)
  );
  const hostname = access.host.replace(/^\[|\]$/g, "");
  try {
    const server = Deno.serve({ hostname, port: address.port, onListen(): void {} }, app.fetch);
    return {
      url: urlOf(hostname, server.addr.port, access.token),
      finished: server.finished,
      [Symbol.asyncDispose]: () => server.shutdown(),
    };
  } catch (error) {
    throw new InputError(
      error instanceof Deno.errors.AddrInUse
        ? `Port ${address.port} is in use; choose another with --port, or --port 0 for any free one`
        : `Cannot listen on ${quote(hostname)}, port ${address.port}: ${systemReason(error)}`,
    );
  }
}

function urlOf(hostname: string, port: number, token: string | undefined): string {
  const name = ["0.0.0.0", "::"].includes(hostname) ? networkAddress() : hostname;
  const url = new URL(`http://${name.includes(":") ? `[${name}]` : name}:${port}/`);
  if (token !== undefined) url.searchParams.set("token", token);
  return url.href;
}

/** Where another device finds a server that listens on every interface. */
function networkAddress(): string {
  return Deno.networkInterfaces()
    .find(({ family, address }) => family === "IPv4" && !isLoopback(address))?.address ??
    DEFAULT_HOST;
}
