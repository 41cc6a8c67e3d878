import { Group, Text } from "@mantine/core";
import type { Job, Trigger } from "../api/types";
import { FromNow, Time } from "../ui/Time";

/** When the first of these triggers fires next, or why none does. */
export function NextTime({ job, triggers }: { job: Job; triggers: Trigger[] }) {
  const active = job.paused ? [] : triggers.filter((trigger) => !trigger.paused);
  const [next] = active
    .flatMap(({ nextAt, zone }) => (nextAt === null ? [] : [{ at: nextAt, zone }]))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  if (!next) {
    const paused = job.paused || active.length < triggers.length;
    const waits = active.some(({ delay, end }) => delay && !(end && Date.parse(end) < Date.now()));
    const why = paused ? "Not while paused" : "No more times";
    return (
      <Text size="sm" c="dimmed">
        {triggers.length === 0 ? "–" : waits ? "After its run has ended" : why}
      </Text>
    );
  }
  return (
    <Group gap="xs" align="baseline" wrap="nowrap">
      <Time at={next.at} zone={next.zone} />
      <Text span size="sm" c="dimmed" miw={80}>
        <FromNow at={next.at} />
      </Text>
    </Group>
  );
}
