import { deepStrictEqual as equal } from "node:assert";
import { plainLine, plainText } from "../../lib/base/text.ts";

Deno.test("control and direction characters are dropped, and letters of any script stay", () => {
  equal(plainText("a\x1b[31m\0\x7f\x9bb\u202e\u2066\u200f\u061cc"), "a[31mbc");
  const kept = "Łódź L·L עברית می\u200cروم 👩\u200d💻";
  equal(plainText(kept), kept);
});

Deno.test("every kind of line break becomes a line feed, or a space in a name", () => {
  equal(plainText("a\r\nb\rc\u2028d\x85e\tf"), "a\nb\nc\nd\ne f");
  equal(plainLine(" a \r\n\n b\u202e "), "a b");
});
