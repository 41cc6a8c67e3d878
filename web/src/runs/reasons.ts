import type { RunSummary } from "../api/types";

const reasons: Record<string, string> = {
  "not-due": "Its time has not come yet",
  "no-worker": "Waiting for a free worker",
  "no-node": "No node that is up can take it",
  paused: "Waiting for the job to be resumed",
  backoff: "Waiting to be tried again",
  concurrency: "The job has as many runs under way as it may",
  rate: "The job has started as often as its rate allows",
  mutex: "Another run holds the job's mutex",
  parallelism: "As many shards, or runs of its backfill, are under way as allowed",
  "child-failed": "Some of its parts did not succeed",
  "node-draining": "Its node was draining",
  breaker: "The job's breaker is open",
  "unreadable-job": "The job's stored definition cannot be read",
  error: "The job ended with an error",
  timeout: "It ran out of time",
  "node-lost": "Its node was lost",
  overlap: "The trigger's last run was unfinished",
  missed: "Its time was missed",
};

/** Why a run is in its state, in words, or what else deserves a look. */
export function remark({ state, reason, firings, loggedErrors }: RunSummary): string | undefined {
  if (reason === null) return loggedErrors ? "It logged errors" : undefined;
  const words =
    state === "skipped" && reason === "paused"
      ? "Its time passed during a pause"
      : (reasons[reason] ?? reason);
  return firings > 1 ? `${words} (${firings.toLocaleString("en")} firings)` : words;
}

/** Which of its parent's shards or steps a run is. */
export function partName({ shard, step }: RunSummary): string | undefined {
  if (step !== null) return `Step ${step}`;
  if (shard === null) return undefined;
  return typeof shard.item === "string"
    ? `Shard ${shard.index} (${shard.item})`
    : `Shard ${shard.index}`;
}
