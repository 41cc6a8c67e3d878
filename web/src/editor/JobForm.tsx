import { Alert, Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";
import { getJob, saveJob } from "../api/jobs";
import { hasStatus, Problem } from "../api/problem";
import { jobAddress } from "../ui/addresses";
import { Failure } from "../ui/Loaded";
import { Section } from "../ui/Page";
import { definitionOf, type JobDraft, type TriggerDraft, withNewTrigger } from "./draft";
import { JobFields } from "./JobFields";
import { LeaveGuard, SAVED } from "./LeaveGuard";
import { TriggerFields } from "./TriggerFields";

/** Edits the revision that has this etag, or without one creates a job. */
export function JobForm({ initial, etag }: { initial: () => JobDraft; etag?: string }) {
  const navigate = useNavigate();
  const form = useRef<HTMLFormElement>(null);
  const [untouched] = useState(initial);
  const [draft, setDraft] = useState(untouched);
  const isNew = etag === undefined;

  const save = useMutation({
    mutationFn: async (mode: "save" | "overwrite") => {
      const name = draft.name.trim();
      const definition = definitionOf(draft);
      const expected = mode === "overwrite" ? (await getJob(name)).etag : etag;
      return saveJob(name, definition, expected).catch((error) => {
        const taken = isNew && hasStatus(error, 412);
        throw taken ? new Problem(`A job named ${name} exists. Pick another name.`, "name") : error;
      });
    },
    onSuccess: (job) => navigate(jobAddress(job.name), { state: SAVED }),
  });
  useEffect(() => {
    if (!save.error) return;
    const invalid = form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    invalid?.focus();
    invalid?.scrollIntoView({ block: "center" });
  }, [save.error]);

  const change = (next: JobDraft) => {
    setDraft(next);
    if (save.isError) save.reset();
  };
  const changeTrigger = (index: number, ...replacement: TriggerDraft[]) =>
    change({ ...draft, triggers: draft.triggers.toSpliced(index, 1, ...replacement) });

  return (
    <>
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate("save");
        }}
      >
        <Stack>
          <JobFields draft={draft} isNew={isNew} error={save.error} onChange={change} />
          <Section
            title="Triggers"
            actions={
              <Button variant="default" size="xs" onClick={() => change(withNewTrigger(draft))}>
                Add trigger
              </Button>
            }
          >
            {draft.triggers.length === 0 && (
              <Text size="sm" c="dimmed">
                Without a trigger, the job runs on request only. Add one to put it on a schedule.
              </Text>
            )}
            {draft.triggers.map((trigger, index) => (
              <TriggerFields
                key={trigger.key}
                draft={trigger}
                path={`triggers[${index}]`}
                error={save.error}
                onChange={(next) => changeTrigger(index, next)}
                onRemove={() => changeTrigger(index)}
              />
            ))}
          </Section>

          {hasStatus(save.error, 412) ? (
            <Conflict name={draft.name} onOverwrite={() => save.mutate("overwrite")} />
          ) : (
            <Failure error={save.error} />
          )}
          <Group gap="xs">
            <Button type="submit" loading={save.isPending}>
              {isNew ? "Create job" : "Save"}
            </Button>
            <Button
              component={Link}
              to={isNew ? "/jobs" : jobAddress(draft.name)}
              variant="default"
            >
              Cancel
            </Button>
          </Group>
        </Stack>
      </form>
      <LeaveGuard changed={draft !== untouched} />
    </>
  );
}

function Conflict({ name, onOverwrite }: { name: string; onOverwrite: () => void }) {
  return (
    <Alert color="orange" title="Not saved: someone changed this job after you opened it">
      <Group justify="space-between">
        <span>
          Your edits are still here.{" "}
          <Anchor href={jobAddress(name)} target="_blank" inherit>
            See their version in a new tab
          </Anchor>
          .
        </span>
        <Button size="xs" variant="default" onClick={onOverwrite}>
          Replace their version with mine
        </Button>
      </Group>
    </Alert>
  );
}
