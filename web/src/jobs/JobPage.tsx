import { Alert, Button, Paper, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, Outlet, useParams } from "react-router";
import { jobQuery } from "../api/jobs";
import { hasParams } from "../api/json";
import { runsQuery } from "../api/runs";
import type { Job, Params } from "../api/types";
import { RunRows } from "../runs/RunRows";
import { jobAddress, runsAddress } from "../ui/addresses";
import { Fact, Facts, JsonBlock } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Page, Section, TextLink } from "../ui/Page";
import { State } from "../ui/State";
import { Time } from "../ui/Time";
import { DeleteButton } from "./DeleteButton";
import { PauseButton } from "./PauseButton";
import { Triggers } from "./Triggers";

export function JobPage() {
  const { name = "" } = useParams();
  const query = useQuery(jobQuery(name));
  return (
    <Page
      title={name}
      parent={{ label: "Jobs", to: "/jobs" }}
      status={query.data && <State name={query.data.paused ? "paused" : "active"} />}
      actions={query.data && <Actions job={query.data} />}
    >
      <Loaded query={query}>
        {(job) => (
          <>
            {job.paused && (
              <Alert color="orange" role="note">
                This job is paused. Its triggers do not fire, and its runs wait until you resume it.
              </Alert>
            )}
            {job.fault ? <Alert color="red">{job.fault}</Alert> : <Definition job={job} />}
            <Triggers job={job} />
            <Outlet context={job} />
          </>
        )}
      </Loaded>
      <LatestRuns job={name} exists={query.data !== undefined} />
    </Page>
  );
}

function Actions({ job }: { job: Job }) {
  return (
    <>
      <Button component={Link} to={`${jobAddress(job.name)}/run`}>
        Run now
      </Button>
      <Button component={Link} to={`${jobAddress(job.name)}/edit`} variant="default">
        Edit
      </Button>
      <PauseButton job={job} />
      <DeleteButton job={job} />
    </>
  );
}

function Definition({ job }: { job: Job }) {
  const { handler } = job;
  const { type, ...settings } = handler;
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        {job.description && <Text>{job.description}</Text>}
        <Facts>
          {handler.type === "jar" ? (
            <>
              <Fact label="Class">{handler.class}</Fact>
              <Fact label="JAR">
                <TextLink to="/jars">{handler.jar}</TextLink>,{" "}
                {handler.version ? `pinned to version ${handler.version}` : "active version"}
              </Fact>
            </>
          ) : (
            <Fact label="Handler">{handler.type}</Fact>
          )}
          <Fact label="Priority">{job.priority}</Fact>
          <Fact label="If its node is lost">
            {job.onNodeLoss === "fail" ? "The run fails" : "It runs again elsewhere"}
          </Fact>
          <Fact label={`Revision ${job.revision}, saved`}>
            <Time at={job.updatedAt} />
          </Fact>
        </Facts>
        {type !== "jar" && <LabelledJson label="Handler settings" value={settings} />}
        <LabelledJson label="Params" value={job.params} />
      </Stack>
    </Paper>
  );
}

/** Left out while it is empty. */
function LabelledJson({ label, value }: { label: string; value: Params | undefined }) {
  if (!hasParams(value)) return null;
  return (
    <div>
      <Text size="xs" c="dimmed" mb={4}>
        {label}
      </Text>
      <JsonBlock value={value} />
    </div>
  );
}

/** A deleted job's history stays, so this shows without the job too. */
function LatestRuns({ job, exists }: { job: string; exists: boolean }) {
  const runs = useQuery(runsQuery({ job, limit: 10 }));
  return (
    <Section
      title="Latest runs"
      actions={
        <Text size="sm">
          <TextLink to={runsAddress({ job })}>All runs</TextLink>
        </Text>
      }
    >
      <Loaded query={runs}>
        {({ items }) =>
          items.length > 0 ? (
            <RunRows runs={items} />
          ) : (
            <Text size="sm" c="dimmed">
              {exists ? "No runs yet. Press Run now to start one." : "No runs."}
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}
