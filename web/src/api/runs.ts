import { queryOptions } from "@tanstack/react-query";
import { answer, client, exactAnswer } from "./client";
import type { Run, RunFilter } from "./types";

export function runsQuery(filter: RunFilter) {
  return queryOptions({
    queryKey: ["runs", filter],
    queryFn: () => answer(client.GET("/api/v1/runs", { params: { query: filter } })),
    refetchInterval: 3_000,
  });
}

export function runQuery(id: string) {
  return queryOptions({
    queryKey: ["run", id],
    queryFn: () =>
      exactAnswer<Run>(
        client.GET("/api/v1/runs/{id}", { params: { path: { id } }, parseAs: "text" }),
      ),
    refetchInterval: ({ state: { data } }) =>
      data?.state === "queued" || data?.state === "running" || data?.nextAttemptAt ? 1_000 : false,
  });
}

export function logAddress(id: string): string {
  return `/api/v1/runs/${encodeURIComponent(id)}/logs`;
}
