import { Group, Table, Text } from "@mantine/core";
import type { RunSummary } from "../api/types";
import { jobAddress, runAddress } from "../ui/addresses";
import { TextLink } from "../ui/Page";
import { Rows } from "../ui/Rows";
import { State } from "../ui/State";
import { Elapsed, Time } from "../ui/Time";
import { partName, remark } from "./reasons";

export function RunRows({ runs, withJob }: { runs: RunSummary[]; withJob?: boolean }) {
  return (
    <Rows
      columns={[
        "Run",
        ...(withJob ? ["Job"] : []),
        "State",
        "Scheduled for",
        "Trigger",
        "Took",
        "Node",
      ]}
    >
      {runs.map((run) => (
        <Table.Tr key={run.id}>
          <Table.Td ff={run.parent ? undefined : "monospace"}>
            <TextLink to={runAddress(run.id)}>{partName(run) ?? run.id}</TextLink>
          </Table.Td>
          {withJob && (
            <Table.Td>
              <TextLink to={jobAddress(run.job)}>{run.job}</TextLink>
            </Table.Td>
          )}
          <Table.Td>
            <Group gap="2px 8px">
              <State name={run.state} />
              <Text size="xs" c="dimmed">
                {remark(run)}
              </Text>
            </Group>
          </Table.Td>
          <Table.Td>
            <Time at={run.scheduledAt} />
          </Table.Td>
          <Table.Td>{run.trigger ?? "On request"}</Table.Td>
          <Table.Td>
            {run.startedAt ? <Elapsed start={run.startedAt} end={run.finishedAt} /> : "–"}
          </Table.Td>
          <Table.Td>{run.node ?? "–"}</Table.Td>
        </Table.Tr>
      ))}
    </Rows>
  );
}
