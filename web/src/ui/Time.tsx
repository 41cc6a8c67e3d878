import { Text } from "@mantine/core";
import { useForceUpdate, useInterval } from "@mantine/hooks";
import { formatBetween, formatSpan, formatTime } from "./times";

/** An instant in the viewer's zone, and in a trigger's zone too where its clocks differ. */
export function Time({ at, zone }: { at: string; zone?: string }) {
  const here = formatTime(at);
  const there = zone && formatTime(at, zone);
  return (
    <span>
      <time dateTime={at} title={at}>
        {here}
      </time>
      {there && there !== here && (
        <Text span display="block" size="xs" c="dimmed">
          {there} in {zone}
        </Text>
      )}
    </span>
  );
}

function useEverySecond() {
  useInterval(useForceUpdate(), 1_000, { autoInvoke: true });
}

export function FromNow({ at }: { at: string }) {
  useEverySecond();
  const ahead = Date.parse(at) - Date.now();
  const span = formatSpan(Math.abs(ahead));
  if (Math.abs(ahead) < 1_000) return "now";
  return ahead > 0 ? `in ${span}` : `${span} ago`;
}

/** How long something took, counting on while it has no end. */
export function Elapsed({ start, end }: { start: string; end: string | null }) {
  return end === null ? <Counting start={start} /> : formatBetween(start, end);
}

function Counting({ start }: { start: string }) {
  useEverySecond();
  return `${formatBetween(start, null)} so far`;
}
