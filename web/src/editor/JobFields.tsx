import { NativeSelect, Paper, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { messageFor } from "../api/problem";
import type { JobDefinition } from "../api/types";
import { ParamsInput } from "../ui/inputs";
import type { JobDraft } from "./draft";
import { JarFields } from "./JarFields";

interface Props {
  draft: JobDraft;
  isNew: boolean;
  error: Error | null;
  onChange: (draft: JobDraft) => void;
}

export function JobFields({ draft, isNew, error, onChange }: Props) {
  const { definition } = draft;
  const set = (fields: Partial<JobDefinition>) =>
    onChange({ ...draft, definition: { ...definition, ...fields } });
  return (
    <Paper withBorder p="md">
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" verticalSpacing="sm">
        <Stack gap="sm">
          {isNew && (
            <TextInput
              label="Name"
              placeholder="Such as nightly-report"
              value={draft.name}
              onChange={({ target }) => onChange({ ...draft, name: target.value })}
              error={messageFor(error, "name")}
            />
          )}
          {definition.handler.type === "jar" ? (
            <JarFields
              handler={definition.handler}
              error={error}
              onChange={(handler) => set({ handler })}
            />
          ) : (
            <TextInput label="Handler" value={definition.handler.type} readOnly variant="filled" />
          )}
          <Textarea
            label="Description"
            autosize
            value={definition.description ?? ""}
            onChange={({ target }) => set({ description: target.value || undefined })}
            error={messageFor(error, "description")}
          />
        </Stack>
        <Stack gap="sm">
          <SimpleGrid cols={2} spacing="sm">
            <NativeSelect
              label="Priority"
              data={["low", "normal", "high"]}
              value={definition.priority ?? "normal"}
              onChange={({ target }) =>
                set({ priority: target.value as JobDefinition["priority"] })
              }
            />
            <NativeSelect
              label="If its node is lost"
              data={[
                { value: "retry", label: "Run it again elsewhere" },
                { value: "fail", label: "Fail the run" },
              ]}
              value={definition.onNodeLoss ?? "retry"}
              onChange={({ target }) =>
                set({ onNodeLoss: target.value as JobDefinition["onNodeLoss"] })
              }
            />
          </SimpleGrid>
          <ParamsInput
            minRows={4}
            value={draft.params}
            onChange={({ target }) => onChange({ ...draft, params: target.value })}
            error={messageFor(error, "params")}
          />
        </Stack>
      </SimpleGrid>
    </Paper>
  );
}
