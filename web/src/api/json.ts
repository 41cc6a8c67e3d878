import { LosslessNumber, parse, stringify } from "lossless-json";
import { Problem } from "./problem";
import type { Params } from "./types";

/** Params carry money and ids, so a number that JavaScript would respell keeps its own digits. */
export function parseJson(text: string): unknown {
  return parse(text, null, (digits) =>
    String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits),
  );
}

export function formatJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "";
}

export function hasParams(params: Params | undefined): params is Params {
  return Object.keys(params ?? {}).length > 0;
}

export function formatParams(params: Params | undefined): string {
  return hasParams(params) ? formatJson(params, 2) : "";
}

/** Reads what was typed into a params field. A blank field holds none. */
export function parseParams(field: string, text: string): Params | undefined {
  if (text.trim() === "") return undefined;
  if (!text.trim().startsWith("{")) {
    throw new Problem('Params take a JSON object, such as {"currency": "EUR"}.', field);
  }
  try {
    return parseJson(text) as Params;
  } catch (error) {
    throw new Problem(`This is not valid JSON: ${(error as Error).message}.`, field);
  }
}
