import { Paper, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { nodesQuery } from "../api/nodes";
import type { Node } from "../api/types";
import { runsAddress } from "../ui/addresses";
import { Loaded } from "../ui/Loaded";
import { Page, TextLink } from "../ui/Page";
import { Rows } from "../ui/Rows";
import { State } from "../ui/State";
import { FromNow, Time } from "../ui/Time";

const problemsFirst: Record<Node["state"], number> = { down: 0, draining: 1, up: 2 };

export function NodesPage() {
  return (
    <Page title="Nodes">
      <Loaded query={useQuery(nodesQuery)}>
        {(nodes) => (
          <Paper withBorder px="xs">
            <Rows
              columns={[
                "Node",
                "State",
                "Busy workers",
                "Load",
                "Tags",
                "Version",
                "Started",
                "Checked in",
              ]}
            >
              {nodes
                .toSorted((a, b) => problemsFirst[a.state] - problemsFirst[b.state])
                .map((node) => (
                  <NodeRow key={node.id} node={node} />
                ))}
            </Rows>
          </Paper>
        )}
      </Loaded>
      <Text size="sm" c="dimmed">
        To add a node, start another on the same MySQL database. A node that is down stays listed
        for an hour.
      </Text>
    </Page>
  );
}

function NodeRow({ node }: { node: Node }) {
  return (
    <Table.Tr>
      <Table.Td>
        <TextLink to={runsAddress({ node: node.name })}>{node.name}</TextLink>
        <Text size="xs" c="dimmed">
          {node.address}
        </Text>
      </Table.Td>
      <Table.Td>
        <State name={node.state} />
      </Table.Td>
      <Table.Td>{node.state === "down" ? "–" : `${node.busyWorkers} of ${node.workers}`}</Table.Td>
      <Table.Td>
        {node.state === "down" ? "–" : `CPU ${node.load.cpu}%, heap ${node.load.heap}%`}
      </Table.Td>
      <Table.Td>{node.tags.join(", ") || "–"}</Table.Td>
      <Table.Td>{node.version}</Table.Td>
      <Table.Td>
        <Time at={node.startedAt} />
      </Table.Td>
      <Table.Td w={120}>
        <FromNow at={node.checkedInAt} />
      </Table.Td>
    </Table.Tr>
  );
}
