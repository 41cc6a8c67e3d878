import { Button, Group, List, Modal, Stack } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { deleteJob } from "../api/jobs";
import { runsQuery } from "../api/runs";
import type { Job } from "../api/types";
import { Failure } from "../ui/Loaded";

export function DeleteButton({ job }: { job: Job }) {
  // Holds the revision that the question is about, so that a later one is not deleted unseen.
  const [doomed, setDoomed] = useState<Job>();
  const close = () => setDoomed(undefined);
  return (
    <>
      <Button variant="default" c="var(--mantine-color-error)" onClick={() => setDoomed(job)}>
        Delete
      </Button>
      <Modal opened={doomed !== undefined} onClose={close} title={`Delete ${job.name}?`}>
        {doomed && <Confirmation job={doomed} onCancel={close} />}
      </Modal>
    </>
  );
}

function Confirmation({ job, onCancel }: { job: Job; onCancel: () => void }) {
  const navigate = useNavigate();
  const queued = useQuery(runsQuery({ job: job.name, state: "queued" })).data;
  const remove = useMutation({
    mutationFn: () => deleteJob(job).then(() => navigate("/jobs", { flushSync: true })),
  });
  return (
    <Stack>
      <List size="sm" spacing={4}>
        <List.Item>
          The job is deleted for good
          {job.triggers.length > 0 && `, with its ${counted(job.triggers.length, "trigger")}`}.
        </List.Item>
        <List.Item>
          Its queued runs are cancelled
          {queued &&
            `: ${queued.next ? "over " : ""}${counted(queued.items.length, "run")} right now`}
          .
        </List.Item>
        <List.Item>Attempts under way finish. Past runs and their logs stay.</List.Item>
      </List>
      <Failure error={remove.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onCancel} data-autofocus>
          Keep it
        </Button>
        <Button color="red" loading={remove.isPending} onClick={() => remove.mutate()}>
          Delete job
        </Button>
      </Group>
    </Stack>
  );
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
