import { Button, Paper, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { jarsQuery } from "../api/jars";
import { jobsQuery } from "../api/jobs";
import type { Job } from "../api/types";
import { NextTime } from "../schedule/NextTime";
import { ScheduleWords } from "../schedule/ScheduleWords";
import { jobAddress, newJobAddress } from "../ui/addresses";
import { Loaded } from "../ui/Loaded";
import { Empty, Page, TextLink } from "../ui/Page";
import { Pager, Rows, useCursor } from "../ui/Rows";
import { State } from "../ui/State";

const TRIGGERS_SHOWN = 3;

export function JobsPage() {
  const cursor = useCursor();
  const jobs = useQuery(jobsQuery(cursor));
  const newJob = (
    <Button
      component={Link}
      to={newJobAddress()}
      variant={jobs.data?.items.length ? "filled" : "default"}
    >
      New job
    </Button>
  );
  return (
    <Page title="Jobs" actions={newJob}>
      <Loaded query={jobs}>
        {({ items, next }) =>
          items.length === 0 && !cursor ? (
            <NoJobs />
          ) : (
            <>
              <Paper withBorder px="xs">
                <Rows columns={["Job", "State", "Schedule", "Next time"]}>
                  {items.map((job) => (
                    <JobRow key={job.name} job={job} />
                  ))}
                </Rows>
              </Paper>
              <Pager next={next} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function JobRow({ job }: { job: Job }) {
  const hidden = job.triggers.length - TRIGGERS_SHOWN;
  return (
    <Table.Tr>
      <Table.Td maw={360}>
        <Text size="sm" fw={600}>
          <TextLink to={jobAddress(job.name)}>{job.name}</TextLink>
        </Text>
        <Text size="xs" c="dimmed" lineClamp={1}>
          {job.description}
        </Text>
      </Table.Td>
      <Table.Td>
        <State name={job.paused ? "paused" : "active"} />
      </Table.Td>
      <Table.Td>
        {job.triggers.length === 0 && (
          <Text size="sm" c="dimmed">
            On request only
          </Text>
        )}
        {job.triggers.slice(0, TRIGGERS_SHOWN).map((trigger) => (
          <div key={trigger.name}>
            <ScheduleWords trigger={trigger} /> {trigger.paused && <State name="paused" />}
          </div>
        ))}
        {hidden > 0 && (
          <Text size="xs" c="dimmed">
            and {hidden} more
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <NextTime job={job} triggers={job.triggers} />
      </Table.Td>
    </Table.Tr>
  );
}

function NoJobs() {
  const hasJars = Boolean(useQuery(jarsQuery).data?.length);
  return (
    <Empty
      title="No jobs yet"
      action={
        <Button component={Link} to="/jars">
          {hasJars ? "Pick a job class" : "Upload a JAR"}
        </Button>
      }
    >
      A job runs a class from a JAR, on a schedule or on request.{" "}
      {hasJars
        ? "Pick a class from your JARs, and run it with one click."
        : "Upload the example JAR or your own, then run one of its classes with one click."}
    </Empty>
  );
}
