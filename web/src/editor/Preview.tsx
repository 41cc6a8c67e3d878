import { Alert, Paper, Stack, Table, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { previewSchedule } from "../api/jobs";
import { messageFor } from "../api/problem";
import { ScheduleWords } from "../schedule/ScheduleWords";
import { FromNow, Time } from "../ui/Time";
import { formatTime, viewerZone } from "../ui/times";
import { keptNextTime, type TriggerDraft, timingOf } from "./draft";

/** The server's reading of a trigger, asked for whenever typing pauses. */
export function usePreview(draft: TriggerDraft) {
  const [settled] = useDebouncedValue(draft, 250);
  return useQuery({
    queryKey: ["preview", settled.kind, settled.definition, settled.wallClock],
    queryFn: async () => {
      const trigger = timingOf(settled, "trigger");
      const kept = keptNextTime(settled);
      const { times, ...reading } = await previewSchedule(trigger, kept);
      return { ...reading, trigger, times: kept ? [kept, ...times.slice(0, -1)] : times };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

const fieldsWithInputs = ["cron", "dialect", "every", "delay", "at", "zone"];

export function Preview({ preview }: { preview: ReturnType<typeof usePreview> }) {
  const { data, error } = preview;
  const shownBesideField = fieldsWithInputs.some((field) => messageFor(error, `trigger.${field}`));
  return (
    <Paper component="section" aria-label="Preview" p="md" flex={1} bg="var(--sunken)">
      {error || !data ? (
        <Text size="sm" c="dimmed">
          {error && !shownBesideField
            ? error.message
            : "The next times show here once the schedule is valid."}
        </Text>
      ) : (
        <Stack gap="xs">
          <div aria-live="polite">
            <Text fw={600}>
              <ScheduleWords trigger={{ ...data.trigger, dialect: data.dialect ?? undefined }} />
            </Text>
            {data.dialect && (
              <Text size="xs" c="dimmed">
                Read in the {data.dialect} dialect
              </Text>
            )}
          </div>
          {data.warnings.map((warning) => (
            <Alert key={warning} color="orange" p="xs">
              {warning}
            </Alert>
          ))}
          <NextTimes times={data.times} zone={data.trigger.zone ?? "UTC"} />
        </Stack>
      )}
    </Paper>
  );
}

function NextTimes({ times, zone }: { times: string[]; zone: string }) {
  if (times.length === 0) return <Text size="sm">It has no times in the future.</Text>;
  const elsewhere = zone !== viewerZone;
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table verticalSpacing={3} horizontalSpacing={4} withRowBorders={false}>
        <Table.Thead fz="xs">
          <Table.Tr>
            <Table.Th>Next times, in {viewerZone}</Table.Th>
            {elsewhere && <Table.Th>In {zone}</Table.Th>}
            <Table.Th>From now</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {times.map((at) => (
            <Table.Tr key={at}>
              <Table.Td>
                <Time at={at} />
              </Table.Td>
              {elsewhere && (
                <Table.Td>
                  <time dateTime={at}>{formatTime(at, zone)}</time>
                </Table.Td>
              )}
              <Table.Td c="dimmed">
                <FromNow at={at} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
