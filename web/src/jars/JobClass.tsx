import { Alert, Button, Divider, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";
import { saveJob, triggerJob } from "../api/jobs";
import { hasStatus } from "../api/problem";
import type { Jar } from "../api/types";
import { jobAddress, newJobAddress, runAddress } from "../ui/addresses";
import { Failure } from "../ui/Loaded";
import { TextLink } from "../ui/Page";
import { suggestedJobName } from "./names";

export function JobClass({ jar, name, kind }: { jar: string } & Jar["classes"][number]) {
  const navigate = useNavigate();
  const job = suggestedJobName(name);
  const createAndRun = useMutation({
    mutationFn: async () => {
      await saveJob(job, { handler: { type: "jar", jar, class: name } });
      return triggerJob(job, {});
    },
    onSuccess: (run) => navigate(runAddress(run.id)),
  });
  return (
    <Stack gap="sm" role="group" aria-label={name}>
      <Divider />
      <Group justify="space-between" gap="xs">
        <Group gap="xs" align="baseline">
          <Text size="sm" ff="monospace">
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            {kind === "quartz" ? "Quartz job" : "jobs-api job"}
          </Text>
        </Group>
        <Group gap="xs">
          <Button
            component={Link}
            to={newJobAddress({ jar, class: name })}
            size="xs"
            variant="default"
          >
            Create job…
          </Button>
          <Button size="xs" loading={createAndRun.isPending} onClick={() => createAndRun.mutate()}>
            Create and run
          </Button>
        </Group>
      </Group>
      {hasStatus(createAndRun.error, 412) ? (
        <Alert color="orange">
          Nothing ran, because a job named <TextLink to={jobAddress(job)}>{job}</TextLink> exists.
          Run it from its page, or create a job with another name.
        </Alert>
      ) : (
        <Failure error={createAndRun.error} />
      )}
    </Stack>
  );
}
