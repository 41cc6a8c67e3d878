import createClient from "openapi-fetch";
import { formatJson, parseJson } from "./json";
import { Problem } from "./problem";
import type { paths } from "./types";

export const client = createClient<paths>({ bodySerializer: (body) => formatJson(body) });
client.use({ onError: () => Problem.unreachable() });

type Call<T> = Promise<{ data?: T; error?: unknown; response: Response }>;

/** A call's answer. A refusal is thrown as a Problem. */
export async function answer<T>(call: Call<T>): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw Problem.answered(response.status, error);
  return data as T;
}

/** For an answer whose params or result are shown or sent back: every digit is kept. */
export async function exactAnswer<T>(call: Call<string>): Promise<T> {
  return parseJson(await answer(call)) as T;
}

/** All items of a short list, such as JARs or nodes. */
export async function everyPage<T>(
  page: (cursor?: string) => Call<{ items: T[]; next: string | null }>,
  cursor?: string,
): Promise<T[]> {
  const { items, next } = await answer(page(cursor));
  return next === null ? items : [...items, ...(await everyPage(page, next))];
}
