import {
  Autocomplete,
  Button,
  Divider,
  NativeSelect,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import { messageFor } from "../api/problem";
import type { Dialect, TriggerDefinition } from "../api/types";
import { ParamsInput, WallClockInput } from "../ui/inputs";
import { viewerZone } from "../ui/times";
import type { TriggerDraft } from "./draft";
import { Preview, usePreview } from "./Preview";

const zones = [...new Set([viewerZone, "UTC", ...Intl.supportedValuesOf("timeZone")])];

interface Props {
  draft: TriggerDraft;
  /** Such as `triggers[0]`, as the server names it in a problem. */
  path: string;
  error: Error | null;
  onChange: (draft: TriggerDraft) => void;
  onRemove: () => void;
}

export function TriggerFields({ draft, path, error, onChange, onRemove }: Props) {
  const { definition, kind } = draft;
  const preview = usePreview(draft);
  const set = (fields: Partial<TriggerDefinition>) =>
    onChange({ ...draft, definition: { ...definition, ...fields } });
  const errorOf = (field: string) =>
    messageFor(error, `${path}.${field}`) ?? messageFor(preview.error, `trigger.${field}`);

  return (
    <Stack
      component="fieldset"
      aria-label={`Trigger ${definition.name}`}
      gap="sm"
      bd={0}
      p={0}
      m={0}
      miw={0}
    >
      <Divider />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" verticalSpacing="sm">
        <Stack gap="sm">
          <SimpleGrid cols={2} spacing="sm">
            <TextInput
              label="Trigger name"
              value={definition.name ?? ""}
              onChange={({ target }) => set({ name: target.value })}
              error={errorOf("name")}
            />
            <NativeSelect
              label="Fires"
              data={
                kind
                  ? [
                      { value: "cron", label: "By a cron expression" },
                      { value: "every", label: "At a fixed rate" },
                      { value: "delay", label: "A while after each run" },
                      { value: "at", label: "Once" },
                    ]
                  : ["As set through the API"]
              }
              value={kind}
              onChange={({ target }) =>
                onChange({ ...draft, kind: target.value as TriggerDraft["kind"] })
              }
            />
            {kind === "cron" && (
              <>
                <TextInput
                  label="Cron"
                  description="[second] minute hour day month weekday"
                  classNames={{ input: "monospace" }}
                  spellCheck={false}
                  value={definition.cron ?? ""}
                  onChange={({ target }) => set({ cron: target.value })}
                  error={errorOf("cron")}
                />
                <NativeSelect
                  label="Dialect"
                  data={[
                    { value: "", label: "Infer from the cron" },
                    { value: "unix", label: "unix: 5 fields, Sunday is 0" },
                    { value: "quartz", label: "quartz: 6 or 7 fields, Sunday is 1" },
                    { value: "spring", label: "spring: 6 fields, Sunday is 0" },
                  ]}
                  value={definition.dialect ?? ""}
                  onChange={({ target }) =>
                    set({ dialect: (target.value || undefined) as Dialect | undefined })
                  }
                  error={errorOf("dialect")}
                />
              </>
            )}
          </SimpleGrid>
          {(kind === "every" || kind === "delay") && (
            <TextInput
              label={kind === "every" ? "Every" : "Delay after the last run ended"}
              placeholder="Such as 30s, 5m, 1h30m or 2d"
              value={definition[kind] ?? ""}
              onChange={({ target }) => set({ [kind]: target.value })}
              error={errorOf(kind)}
            />
          )}
          {kind === "at" && (
            <WallClockInput
              label="Time, in the zone below"
              value={draft.wallClock}
              onChange={({ target }) => onChange({ ...draft, wallClock: target.value })}
              error={errorOf("at")}
            />
          )}
          <SimpleGrid cols={2} spacing="sm">
            <Autocomplete
              label="Zone"
              data={zones}
              limit={50}
              onFocus={({ target }) => target.select()}
              value={definition.zone ?? ""}
              onChange={(zone) => set({ zone })}
              error={errorOf("zone")}
            />
            <NativeSelect
              label="If its last run is unfinished"
              data={[
                { value: "skip", label: "Skip this firing" },
                { value: "queue", label: "Wait for it" },
                { value: "replace", label: "Cancel it" },
                { value: "allow", label: "Allow the overlap" },
              ]}
              value={definition.overlap}
              onChange={({ target }) =>
                set({ overlap: target.value as TriggerDefinition["overlap"] })
              }
              error={errorOf("overlap")}
            />
          </SimpleGrid>
          <ParamsInput
            label="Trigger params"
            placeholder="JSON keys that override the job's"
            minRows={1}
            value={draft.params}
            onChange={({ target }) => onChange({ ...draft, params: target.value })}
            error={errorOf("params")}
          />
        </Stack>
        <Stack gap="sm">
          <Preview preview={preview} />
          <Button variant="default" size="xs" ml="auto" onClick={onRemove}>
            Remove trigger
          </Button>
        </Stack>
      </SimpleGrid>
    </Stack>
  );
}
