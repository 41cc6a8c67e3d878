import { Button, Modal } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { switchJob } from "../api/jobs";
import type { Job, Trigger } from "../api/types";
import { Failure } from "../ui/Loaded";

/** Pauses or resumes the job, or only the given trigger. */
export function PauseButton({ job, trigger }: { job: Job; trigger?: Trigger }) {
  const { paused } = trigger ?? job;
  const change = useMutation({
    mutationFn: () => switchJob(paused ? "resume" : "pause", job.name, trigger?.name),
  });
  const verb = paused ? "Resume" : "Pause";
  const action = trigger ? `${verb} trigger ${trigger.name}` : `${verb} job`;
  return (
    <>
      <Button
        variant="default"
        size={trigger ? "xs" : "sm"}
        aria-label={action}
        onClick={() => change.mutate()}
      >
        {verb}
      </Button>
      <Modal opened={change.isError} onClose={change.reset} title={`${action} failed`}>
        <Failure error={change.error} />
      </Modal>
    </>
  );
}
