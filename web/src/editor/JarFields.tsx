import { Select, SimpleGrid, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { jarsQuery } from "../api/jars";
import { messageFor } from "../api/problem";
import type { Handler } from "../api/types";
import { TextLink } from "../ui/Page";

type JarHandler = Extract<Handler, { type: "jar" }>;

interface Props {
  handler: JarHandler;
  error: Error | null;
  onChange: (handler: JarHandler) => void;
}

export function JarFields({ handler, error, onChange }: Props) {
  const jars = useQuery(jarsQuery).data;
  const jar = jars?.find(({ name }) => name === handler.jar);
  return (
    <>
      <SimpleGrid cols={2} spacing="sm">
        <Select
          label="JAR"
          placeholder="Pick a JAR"
          description={
            jars?.length === 0 && (
              <>
                There is none yet. <TextLink to="/jars">Upload a JAR</TextLink> first.
              </>
            )
          }
          searchable
          allowDeselect={false}
          data={choices(handler.jar, jars)}
          value={handler.jar || null}
          onChange={(name) =>
            name &&
            name !== handler.jar &&
            onChange({ ...handler, jar: name, class: "", version: undefined })
          }
          error={messageFor(error, "handler.jar")}
        />
        <TextInput
          label="Pinned version"
          type="number"
          min={1}
          placeholder="None: the active one"
          value={handler.version ?? ""}
          onChange={({ target }) =>
            onChange({
              ...handler,
              version: target.value === "" ? undefined : Number(target.value),
            })
          }
          error={messageFor(error, "handler.version")}
        />
      </SimpleGrid>
      <Select
        label="Class"
        placeholder="Pick a job class"
        searchable
        allowDeselect={false}
        data={choices(handler.class, jar?.classes)}
        value={handler.class || null}
        onChange={(name) => name && onChange({ ...handler, class: name })}
        error={messageFor(error, "handler.class")}
      />
    </>
  );
}

/** The current value stays a choice: a pinned version may hold a class that the active one lacks. */
function choices(current: string, known: { name: string }[] = []): string[] {
  return [...new Set([...known.map(({ name }) => name), current])].filter(Boolean);
}
