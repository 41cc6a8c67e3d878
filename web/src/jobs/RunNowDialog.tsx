import { Alert, Button, Group, Modal, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useClipboard, useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate, useOutletContext } from "react-router";
import { triggerJob } from "../api/jobs";
import { parseParams } from "../api/json";
import { messageFor, Problem } from "../api/problem";
import type { Job, RunRequest } from "../api/types";
import { jobAddress, runAddress } from "../ui/addresses";
import { CodeBlock } from "../ui/Facts";
import { WallClockInput } from "../ui/inputs";
import { Failure } from "../ui/Loaded";
import { fromWallClock, viewerZone } from "../ui/times";
import { curlLine } from "./curl";
import { ParamsFields } from "./ParamsFields";

export function RunNowDialog() {
  const job = useOutletContext<Job>();
  const navigate = useNavigate();
  const [params, setParams] = useInputState("");
  const [when, setWhen] = useState("now");
  const [delay, setDelay] = useInputState("5m");
  const [at, setAt] = useInputState("");
  // One key for the dialog: pressing again after a lost answer starts no second run.
  const [idempotencyKey] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const close = () => {
    opener?.focus();
    return navigate(jobAddress(job.name));
  };

  const request = (): RunRequest => ({
    params: parseParams("params", params),
    delay: when === "delay" ? delay : undefined,
    at: when === "at" ? instant(at) : undefined,
  });
  const start = useMutation({
    mutationFn: async () => triggerJob(job.name, request(), idempotencyKey),
    onSuccess: (run) => navigate(runAddress(run.id), { replace: true }),
  });
  const [paramsError, delayError, atError] = ["params", "delay", "at"].map((field) =>
    messageFor(start.error, field),
  );

  return (
    <Modal
      opened
      onClose={close}
      closeOnEscape={params === ""}
      closeOnClickOutside={false}
      title={`Run ${job.name}`}
      size="lg"
    >
      <form
        onChange={() => start.isError && start.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate();
        }}
      >
        <Stack>
          {job.paused && (
            <Alert color="orange">The job is paused, so this run waits until you resume it.</Alert>
          )}
          <ParamsFields job={job} value={params} onChange={setParams} error={start.error} />
          <Radio.Group label="Start" value={when} onChange={setWhen}>
            <Group mt={4}>
              <Radio value="now" label="Now" />
              <Radio value="delay" label="After a delay" />
              <Radio value="at" label="At a time" />
            </Group>
          </Radio.Group>
          {when === "delay" && (
            <TextInput
              label="Delay"
              description="Such as 30s, 1h30m or 2d."
              value={delay}
              onChange={setDelay}
              error={delayError}
            />
          )}
          {when === "at" && (
            <WallClockInput
              label={`Time in ${viewerZone}`}
              value={at}
              onChange={setAt}
              error={atError}
            />
          )}
          {!(paramsError || delayError || atError) && <Failure error={start.error} />}
          <Button type="submit" loading={start.isPending} ml="auto">
            {when === "now" ? "Start run" : "Queue run"}
          </Button>
          <CurlLine job={job.name} request={request} />
        </Stack>
      </form>
    </Modal>
  );
}

function instant(wallClock: string): string {
  const at = fromWallClock(wallClock);
  if (at === undefined) throw new Problem("Pick a date and a time.", "at");
  return at;
}

function CurlLine({ job, request }: { job: string; request: () => RunRequest }) {
  const clipboard = useClipboard();
  let line: string | undefined;
  try {
    line = curlLine(location.origin, job, request());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text size="sm" fw={500}>
          The same call from a script
        </Text>
        <Button
          size="compact-xs"
          variant="default"
          disabled={!line}
          onClick={() => clipboard.copy(line)}
        >
          {clipboard.error ? "Select it and copy by hand" : clipboard.copied ? "Copied" : "Copy"}
        </Button>
      </Group>
      <CodeBlock>{line ?? "# Shown once the fields above are valid."}</CodeBlock>
      <Text size="xs" c="dimmed">
        Set DETENT_TOKEN to a token, such as the node's DETENT_ADMIN_TOKEN.
      </Text>
    </Stack>
  );
}
