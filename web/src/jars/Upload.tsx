import {
  Alert,
  Button,
  Code,
  FileButton,
  Group,
  Paper,
  Progress,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { uploadJar } from "../api/jars";
import { messageFor } from "../api/problem";
import type { Jar } from "../api/types";
import { Failure } from "../ui/Loaded";
import { suggestedJarName } from "./names";

/** Takes a file, then asks for its name: under a name in use, it changes what jobs run. */
export function Upload({ jars }: { jars: Jar[] }) {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const [percent, setPercent] = useState(0);
  const [dragging, setDragging] = useState(false);
  const upload = useMutation({
    mutationFn: (chosen: File) => uploadJar(name.trim(), chosen, setPercent),
    onSuccess: () => setFile(undefined),
  });
  const choose = (chosen?: File | null) => {
    if (upload.isPending) return;
    setFile(chosen ?? undefined);
    setName(suggestedJarName(chosen?.name ?? ""));
    setPercent(0);
    upload.reset();
  };
  const replaced = jars.find((jar) => jar.name === name.trim());
  const nameError = messageFor(upload.error, "name");

  return (
    <>
      <Paper
        component="section"
        aria-label="Upload"
        p="lg"
        bd={`2px dashed var(--mantine-color-${dragging ? "anchor" : "default-border"})`}
        onDragOver={(event) => {
          event.preventDefault();
          setDragging(true);
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => {
          event.preventDefault();
          setDragging(false);
          choose(event.dataTransfer.files[0]);
        }}
      >
        {file ? (
          <form
            onSubmit={(event) => {
              event.preventDefault();
              upload.mutate(file);
            }}
          >
            <Stack gap="sm" maw={520} mx="auto">
              <TextInput
                label={`Name for ${file.name}`}
                description="Jobs refer to the JAR by this name."
                required
                withAsterisk={false}
                autoFocus
                value={name}
                onChange={({ target }) => setName(target.value)}
                error={nameError}
              />
              {replaced && (
                <Alert color="orange">
                  This replaces version {replaced.version} of {replaced.name} as the active one.
                  Jobs that pin no version will run the new code.
                </Alert>
              )}
              {upload.isPending && (
                <Progress value={percent} animated={percent === 100} aria-label="Upload progress" />
              )}
              {!nameError && <Failure error={upload.error} />}
              <Group gap="xs">
                <Button type="submit" loading={upload.isPending}>
                  Upload
                </Button>
                <Button variant="default" disabled={upload.isPending} onClick={() => choose()}>
                  Cancel
                </Button>
              </Group>
            </Stack>
          </form>
        ) : (
          <Stack align="center" gap="sm">
            <Group gap="sm" justify="center">
              <Text>Drop a JAR here, or</Text>
              <FileButton accept=".jar" onChange={choose}>
                {(props) => (
                  <Button variant={jars.length === 0 ? "filled" : "default"} {...props}>
                    Choose a file
                  </Button>
                )}
              </FileButton>
            </Group>
            {jars.length === 0 && (
              <Text size="sm" c="dimmed" ta="center">
                To try Detent, take <Code>docs/examples/target/detent-examples.jar</Code> from the
                folder where you built it.
              </Text>
            )}
          </Stack>
        )}
      </Paper>
      {upload.data && (
        <Alert color="teal">
          Version {upload.data.version} of {upload.data.name} is active. Create a job from one of
          its classes below.
        </Alert>
      )}
    </>
  );
}
