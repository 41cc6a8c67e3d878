import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { runsQuery } from "../api/runs";
import type { Run } from "../api/types";
import { runsAddress } from "../ui/addresses";
import { Loaded } from "../ui/Loaded";
import { Section, TextLink } from "../ui/Page";
import { stateLabel } from "../ui/State";
import { RunRows } from "./RunRows";

const states = ["failed", "running", "queued", "succeeded", "cancelled", "skipped"] as const;

/** A parent's counts, each leading to its shards, and its latest children. */
export function Shards({ id, shards }: { id: string; shards: NonNullable<Run["shards"]> }) {
  const children = useQuery(runsQuery({ parent: id, limit: 20 }));
  return (
    <Section title="Shards">
      <Group gap="md" fz="sm">
        <TextLink to={runsAddress({ parent: id })}>
          All: {shards.count.toLocaleString("en")}
        </TextLink>
        {states
          .filter((state) => shards[state] > 0)
          .map((state) => (
            <TextLink key={state} to={runsAddress({ parent: id, state })}>
              {stateLabel(state)}: {shards[state].toLocaleString("en")}
            </TextLink>
          ))}
      </Group>
      <Loaded query={children}>{({ items }) => <RunRows runs={items} />}</Loaded>
    </Section>
  );
}
