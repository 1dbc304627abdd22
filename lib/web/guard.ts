// Who may talk to the server. Other sites open in the user's browser may not.
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { type Context, getCookie, type MiddlewareHandler, setCookie } from "./hono.ts";

export interface Access {
  /** The address that the server listens on. */
  readonly host: string;
  /** If set, every request must carry it. */
  readonly token?: string;
}

const COOKIE = "tilepipe_token";

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

export function guard(access: Access): MiddlewareHandler {
  return async (context, next) => {
    const host = URL.parse(`http://${context.req.header("host") ?? ""}`);
    const { token } = access;
    const isOwn = !!host && isOwnName(host.hostname, access.host);
    // A stranger's name has no token to show, so a name that does is the user's own choice.
    const hasToken = !!host && token !== undefined && admit(context, token, cookieOf(host, isOwn));
    if (!host || !(isOwn || hasToken)) {
      return context.text("The Host header does not name this server\n", 403);
    }
    const origin = context.req.header("origin");
    if (origin !== undefined && URL.parse(origin)?.host !== host.host) {
      return context.text("Requests from other sites are refused\n", 403);
    }
    if (token !== undefined && !hasToken) {
      return context.text("Open the address that tilepipe serve printed, with its token\n", 401);
    }
    await next();
  };
}

/** Any other name could be a stranger's, pointed at this machine (DNS rebinding). */
function isOwnName(name: string, listening: string): boolean {
  if (isLoopback(name)) return true;
  if (isLoopback(listening)) return false;
  return isIP(name.replace(/^\[|\]$/g, "")) !== 0 ||
    [listening, hostname(), `${hostname()}.local`].some((own) => own.toLowerCase() === name);
}

/** Browsers share cookies between ports. A name that we do not know must earn a cookie of its own. */
function cookieOf({ port, hostname }: URL, isOwn: boolean): string {
  return `${COOKIE}_${port}${isOwn ? "" : `_${hostname.replace(/\W/g, "_")}`}`;
}

/** A token in the address is kept as a cookie, for the page's later requests. */
function admit(context: Context, token: string, cookie: string): boolean {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  const matches = (offered: string = ""): boolean =>
    timingSafeEqual(digest(offered), digest(token));
  if (matches(context.req.query("token"))) {
    setCookie(context, cookie, token, { httpOnly: true, sameSite: "Lax" });
    return true;
  }
  return matches(getCookie(context, cookie)) ||
    matches(context.req.header("authorization")?.replace(/^Bearer /i, ""));
}
