import { Alert, Paper, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { hasParams } from "../api/json";
import { runQuery } from "../api/runs";
import type { Run } from "../api/types";
import { jobAddress, runAddress } from "../ui/addresses";
import { Fact, Facts, JsonBlock } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Page, Section, TextLink } from "../ui/Page";
import { State } from "../ui/State";
import { Elapsed, FromNow, Time } from "../ui/Time";
import { Attempts } from "./Attempts";
import { Log } from "./Log";
import { partName, remark } from "./reasons";
import { Shards } from "./Shards";

export function RunPage() {
  const { id = "" } = useParams();
  const query = useQuery(runQuery(id));
  const { data } = query;
  return (
    <Page
      title={`Run ${id}`}
      parent={data ? { label: data.job, to: jobAddress(data.job) } : { label: "Runs", to: "/runs" }}
      status={data && <State name={data.state} />}
    >
      <Loaded query={query}>
        {(run) => (
          <>
            <Remark run={run} />
            <Summary run={run} />
            {run.shards && <Shards id={run.id} shards={run.shards} />}
            {run.attempts.length > 0 && !run.shards && (
              <Log key={`${run.id}.${run.attempts.length}`} id={run.id} onEnd={query.refetch} />
            )}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <Value title="Params" value={hasParams(run.params) ? run.params : null} />
              <Value title="Result" value={run.result} />
            </SimpleGrid>
            {run.attempts.length > 0 && <Attempts attempts={run.attempts} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Remark({ run }: { run: Run }) {
  const words = remark(run);
  const color = run.state === "failed" ? "red" : run.reason === "not-due" ? "blue" : "orange";
  return (
    words && (
      <Alert color={color} title={words} role="note">
        {run.state === "failed" && (
          <Text size="sm" lineClamp={4}>
            {run.attempts.at(-1)?.error}
          </Text>
        )}
        {run.reason === "not-due" && (
          <>
            It is due <FromNow at={run.scheduledAt} />.
          </>
        )}
        {run.nextAttemptAt && (
          <>
            The next attempt is due <FromNow at={run.nextAttemptAt} />.
          </>
        )}
      </Alert>
    )
  );
}

function Summary({ run }: { run: Run }) {
  const { scheduledAt, startedAt, finishedAt } = run;
  return (
    <Paper withBorder p="md">
      <Facts>
        <Fact label="Scheduled for">
          <Time at={scheduledAt} />
        </Fact>
        <Fact label="Started">{startedAt && <Time at={startedAt} />}</Fact>
        <Fact label="Finished">{finishedAt && <Time at={finishedAt} />}</Fact>
        <Fact label="Waited">{startedAt && <Elapsed start={scheduledAt} end={startedAt} />}</Fact>
        <Fact label="Took">{startedAt && <Elapsed start={startedAt} end={finishedAt} />}</Fact>
        <Fact label="Trigger">{run.trigger ?? "On request"}</Fact>
        <Fact label="Node">{run.node}</Fact>
        <Fact label="JAR version">{run.jarVersion}</Fact>
        <Fact label="Priority">{run.priority}</Fact>
        {run.progress !== null && <Fact label="Progress">{Math.floor(run.progress * 100)}%</Fact>}
        {run.parent && (
          <Fact label={partName(run) ?? "Part"}>
            of <TextLink to={runAddress(run.parent)}>{run.parent}</TextLink>
          </Fact>
        )}
      </Facts>
    </Paper>
  );
}

function Value({ title, value }: { title: string; value: unknown }) {
  return (
    <Section title={title}>
      {value === null ? (
        <Text size="sm" c="dimmed">
          None
        </Text>
      ) : (
        <JsonBlock value={value} />
      )}
    </Section>
  );
}
