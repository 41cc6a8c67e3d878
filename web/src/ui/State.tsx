import { Badge } from "@mantine/core";
import type { Attempt, Node, RunState } from "../api/types";

type Name =
  RunState | Node["state"] | NonNullable<Attempt["outcome"]> | "stuck" | "paused" | "active";

const looks: Record<Name, { label: string; color: string }> = {
  queued: { label: "Queued", color: "gray" },
  running: { label: "Running", color: "blue" },
  succeeded: { label: "Succeeded", color: "teal" },
  failed: { label: "Failed", color: "red" },
  cancelled: { label: "Cancelled", color: "gray" },
  skipped: { label: "Skipped", color: "orange" },
  "node-lost": { label: "Node lost", color: "red" },
  timeout: { label: "Timed out", color: "red" },
  stuck: { label: "Stuck", color: "red" },
  drained: { label: "Drained", color: "orange" },
  "handed-over": { label: "Handed over", color: "orange" },
  up: { label: "Up", color: "teal" },
  draining: { label: "Draining", color: "orange" },
  down: { label: "Down", color: "red" },
  paused: { label: "Paused", color: "orange" },
  active: { label: "Active", color: "teal" },
};

export function stateLabel(name: Name): string {
  return looks[name].label;
}

export function State({ name }: { name: Name }) {
  return (
    <Badge
      color={looks[name].color}
      variant="light"
      radius="sm"
      tt="none"
      fz="xs"
      miw="max-content"
    >
      {stateLabel(name)}
    </Badge>
  );
}
