import { Code, Group, Table, Text } from "@mantine/core";
import { formatJson, hasParams } from "../api/json";
import type { Job } from "../api/types";
import { NextTime } from "../schedule/NextTime";
import { ScheduleWords } from "../schedule/ScheduleWords";
import { jobAddress } from "../ui/addresses";
import { Section, TextLink } from "../ui/Page";
import { Rows } from "../ui/Rows";
import { State } from "../ui/State";
import { PauseButton } from "./PauseButton";

export function Triggers({ job }: { job: Job }) {
  if (job.triggers.length === 0) {
    return (
      <Section title="Triggers">
        <Text size="sm" c="dimmed">
          This job runs on request only. To put it on a schedule,{" "}
          <TextLink to={`${jobAddress(job.name)}/edit?add=trigger`}>add a trigger</TextLink>.
        </Text>
      </Section>
    );
  }
  return (
    <Section title="Triggers">
      <Rows columns={["Trigger", "Schedule", "Overlap", "Next time", "State"]}>
        {job.triggers.map((trigger) => (
          <Table.Tr key={trigger.name}>
            <Table.Td>{trigger.name}</Table.Td>
            <Table.Td maw={440}>
              <ScheduleWords trigger={trigger} />
              {trigger.cron && (
                <Text size="xs" c="dimmed">
                  <Code>{trigger.cron}</Code> {trigger.dialect}
                </Text>
              )}
              {trigger.calendar && (
                <Text size="xs" c="dimmed">
                  Calendar <Code>{trigger.calendar}</Code>
                </Text>
              )}
              {hasParams(trigger.params) && (
                <Text size="xs" c="dimmed" lineClamp={2}>
                  Params <Code>{formatJson(trigger.params)}</Code>
                </Text>
              )}
            </Table.Td>
            <Table.Td>{trigger.overlap}</Table.Td>
            <Table.Td>
              <NextTime job={job} triggers={[trigger]} />
            </Table.Td>
            <Table.Td>
              <Group justify="space-between" wrap="nowrap">
                <State name={trigger.paused ? "paused" : "active"} />
                <PauseButton job={job} trigger={trigger} />
              </Group>
            </Table.Td>
          </Table.Tr>
        ))}
      </Rows>
    </Section>
  );
}
