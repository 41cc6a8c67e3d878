import { expect, test } from "vitest";
import { parseParams } from "../api/json";
import { textOf, withField } from "./paramsForm";

function typed(type: string, text: string) {
  return withField({ other: 1, key: "old" }, "key", { type }, text).replace(/\s/g, "");
}

test("a field's text becomes a value of its type, with every digit", () => {
  expect(typed("number", "10.50")).toBe('{"other":1,"key":10.50}');
  expect(typed("string", "10")).toBe('{"other":1,"key":"10"}');
  expect(typed("boolean", "false")).toBe('{"other":1,"key":false}');
  expect(typed("boolean", "")).toBe('{"other":1}');
});

test("a field shows just what was typed, also half-way", () => {
  for (const text of ["-", "-0", "1.", "1.0", "007", "1e3", "12345678901234567890"]) {
    expect(textOf(parseParams("params", typed("number", text)), "key")).toBe(text);
  }
  expect(textOf({}, "constructor")).toBe("");
});
