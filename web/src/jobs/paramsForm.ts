import { formatJson, formatParams, parseJson } from "../api/json";
import type { Params } from "../api/types";

/** The part of JSON Schema in which the server describes a params record. */
export interface Schema {
  type?: string;
  format?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
}

const jsonNumber = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

const examples: Record<string, string> = {
  date: "2030-01-31",
  "year-month": "2030-01",
  "time-local": "02:30",
  "date-time-local": "2030-01-31T02:30:00",
  "date-time": "2030-01-31T02:30:00Z",
  "date-time-offset": "2030-01-31T02:30:00+01:00",
  "date-time-zoned": "2030-01-31T02:30:00+01:00[Europe/Zurich]",
  duration: "1h30m",
};

/** Lists and records have no field of their own, and are typed as JSON. */
export function hasField({ type }: Schema): boolean {
  return ["string", "integer", "number", "boolean"].includes(type ?? "");
}

export function choicesOf(schema: Schema): string[] | undefined {
  return schema.type === "boolean" ? ["true", "false"] : schema.enum;
}

export function hintFor({ type, format }: Schema): string | undefined {
  if (type === "integer") return "A whole number";
  if (type === "number") return "A number";
  const example = examples[format ?? ""];
  return example && `Such as ${example}`;
}

export function textOf(params: Params | undefined, key: string): string {
  const value = params !== undefined && Object.hasOwn(params, key) ? params[key] : undefined;
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : formatJson(value);
}

/** The JSON after a field was edited. What does not fit stays text, for the server to refuse. */
export function withField(params: Params | undefined, key: string, schema: Schema, text: string) {
  const literal = schema.type === "boolean" || (schema.type !== "string" && jsonNumber.test(text));
  const { [key]: _old, ...others } = params ?? {};
  return formatParams(
    text === "" ? others : { ...params, [key]: literal ? parseJson(text) : text },
  );
}
