import { Button, Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "react-router";
import { runsQuery } from "../api/runs";
import type { RunFilter } from "../api/types";
import { Loaded } from "../ui/Loaded";
import { Empty, Page } from "../ui/Page";
import { Pager } from "../ui/Rows";
import { RunFilters } from "./RunFilters";
import { RunRows } from "./RunRows";

const parameters = ["parent", "job", "state", "node", "from", "to", "cursor"];

export function RunsPage() {
  const [search] = useSearchParams();
  const entries = [...search].filter(([key, value]) => parameters.includes(key) && value);
  const filter: RunFilter = Object.fromEntries(entries);
  const runs = useQuery(runsQuery({ ...filter, limit: 50 }));
  return (
    <Page title="Runs">
      <RunFilters key={search.toString()} filter={filter} />
      <Loaded query={runs}>
        {({ items, next }) =>
          items.length === 0 ? (
            <NoRuns filtered={entries.length > 0} />
          ) : (
            <>
              <Paper withBorder px="xs">
                <RunRows runs={items} withJob />
              </Paper>
              <Pager next={next} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function NoRuns({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <Empty
      title="No run matches"
      action={
        <Button component={Link} to="/runs">
          Show all runs
        </Button>
      }
    >
      A job or a node is matched by its whole name. Change the filters, or clear them.
    </Empty>
  ) : (
    <Empty
      title="No runs yet"
      action={
        <Button component={Link} to="/jobs">
          Go to the jobs
        </Button>
      }
    >
      Open a job and press Run now, or give it a trigger.
    </Empty>
  );
}
