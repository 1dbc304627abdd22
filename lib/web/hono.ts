// By its full name, so that tilepipe runs from a URL, where it has no import map.
export { type Context, Hono, type MiddlewareHandler } from "npm:hono@4.13.28";
export { bodyLimit } from "npm:hono@4.13.28/body-limit";
export { getCookie, setCookie } from "npm:hono@4.13.28/cookie";
export { upgradeWebSocket } from "npm:hono@4.13.28/deno";
export { streamSSE } from "npm:hono@4.13.28/streaming";
