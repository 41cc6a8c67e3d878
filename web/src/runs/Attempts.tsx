import { Group, Stack, Text, Title } from "@mantine/core";
import type { Attempt } from "../api/types";
import { CodeBlock } from "../ui/Facts";
import { Section } from "../ui/Page";
import { State } from "../ui/State";
import { Elapsed, Time } from "../ui/Time";

export function Attempts({ attempts }: { attempts: Attempt[] }) {
  return (
    <Section title="Attempts">
      {attempts.map(({ number, outcome, stuck, node, startedAt, finishedAt, error, stack }) => (
        <Stack key={number} gap={6}>
          <Group gap="sm">
            <Title order={3}>Attempt {number}</Title>
            <State name={outcome ?? (stuck ? "stuck" : "running")} />
            <Text size="sm" c="dimmed">
              {node === null ? "From" : `On ${node}, from`} <Time at={startedAt} />, took{" "}
              <Elapsed start={startedAt} end={finishedAt} />
            </Text>
          </Group>
          {error && !stack?.includes(error) && <Text size="sm">{error}</Text>}
          {stack && <CodeBlock>{stack}</CodeBlock>}
        </Stack>
      ))}
    </Section>
  );
}
