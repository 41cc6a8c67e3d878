import { Autocomplete, Button, Group, NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "react-router";
import { jobsQuery } from "../api/jobs";
import { nodesQuery } from "../api/nodes";
import type { RunFilter, RunState } from "../api/types";
import { WallClockInput } from "../ui/inputs";
import { stateLabel } from "../ui/State";
import { fromWallClock, toWallClock } from "../ui/times";

const states: RunState[] = ["queued", "running", "succeeded", "failed", "cancelled", "skipped"];

/** Puts the filters into the address, with times as instants so that it suits every zone. */
export function RunFilters({ filter }: { filter: RunFilter }) {
  const [search, setSearch] = useSearchParams();
  const jobs = useQuery({ ...jobsQuery(), refetchInterval: false }).data?.items;
  const nodes = useQuery({ ...nodesQuery, refetchInterval: false }).data;
  const apply = (form: HTMLFormElement) => {
    const fields = new FormData(form);
    const text = (name: string) => String(fields.get(name)).trim();
    const values = {
      parent: filter.parent ?? "",
      job: text("job"),
      state: text("state"),
      node: text("node"),
      from: fromWallClock(text("from")) ?? "",
      to: fromWallClock(text("to")) ?? "",
    };
    setSearch(Object.entries(values).filter(([, value]) => value));
  };
  return (
    <form
      aria-label="Filters"
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget);
      }}
    >
      <Group align="flex-end" gap="xs">
        <Autocomplete
          name="job"
          label="Job"
          placeholder="Any"
          flex="1 1 10rem"
          data={names(jobs)}
          defaultValue={filter.job}
        />
        <NativeSelect
          name="state"
          label="State"
          data={[
            { value: "", label: "Any" },
            ...states.map((value) => ({ value, label: stateLabel(value) })),
          ]}
          defaultValue={filter.state}
        />
        <Autocomplete
          name="node"
          label="Node"
          placeholder="Any"
          flex="1 1 8rem"
          data={names(nodes)}
          defaultValue={filter.node}
        />
        <WallClockInput
          name="from"
          label="Scheduled from"
          defaultValue={filter.from && toWallClock(filter.from)}
        />
        <WallClockInput
          name="to"
          label="Scheduled before"
          defaultValue={filter.to && toWallClock(filter.to)}
        />
        <Button type="submit">Filter</Button>
        {search.size > 0 && (
          <Button component={Link} to="/runs" variant="default">
            Clear
          </Button>
        )}
      </Group>
    </form>
  );
}

function names(items: { name: string }[] = []): string[] {
  return [...new Set(items.map(({ name }) => name))];
}
