export { Buffer } from "node:buffer";
export { crc32 } from "node:zlib";
