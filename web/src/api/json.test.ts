import { expect, test } from "vitest";
import { formatJson, parseJson, parseParams } from "./json";

test.each([
  '{"id":12345678901234567890,"price":10.50,"tiny":1E-400,"zero":-0.0,"list":[1.0,2]}',
  '{"__proto__":{"a":1},"isLosslessNumber":true,"toJSON":"text"}',
])("%s comes back as it was written", (text) => {
  expect(formatJson(parseJson(text))).toBe(text);
});

test("an ordinary number is a number", () => {
  expect(parseJson('{"revision":3}')).toEqual({ revision: 3 });
});

test.each(["[1]", "7", '{"a":', '{"a":1,"a":2}'])("params of %s are refused by field", (text) => {
  expect(() => parseParams("triggers[0].params", text)).toThrow(
    expect.objectContaining({ field: "triggers[0].params" }),
  );
});
