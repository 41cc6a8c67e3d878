import { Button, Group, Modal, Text } from "@mantine/core";
import { useBeforeUnload, useBlocker } from "react-router";

/** The state of a navigation that follows a save, and so loses nothing. */
export const SAVED = "saved";

export function LeaveGuard({ changed }: { changed: boolean }) {
  const blocker = useBlocker(
    ({ nextLocation, historyAction }) =>
      changed && (historyAction === "POP" || nextLocation.state !== SAVED),
  );
  useBeforeUnload((event) => changed && event.preventDefault());
  const stay = () => blocker.reset?.();
  return (
    <Modal opened={blocker.state === "blocked"} onClose={stay} title="Leave without saving?">
      <Text size="sm">Your changes to this job would be lost.</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={stay} data-autofocus>
          Keep editing
        </Button>
        <Button color="red" onClick={() => blocker.proceed?.()}>
          Discard changes
        </Button>
      </Group>
    </Modal>
  );
}
