import { Code, Container, Modal, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { sessionQuery } from "../api/session";
import { Brand } from "../ui/Brand";
import { Loaded } from "../ui/Loaded";
import { SignInForm } from "./SignInForm";

/** Asks for sign-in first. When a session ends later, it asks on top of the page, so edits stay. */
export function SignedIn({ children }: { children: (username: string) => ReactNode }) {
  const session = useQuery(sessionQuery);
  const [username, setUsername] = useState<string>();
  if (session.data && session.data.username !== username) setUsername(session.data.username);

  if (username === undefined) {
    return (
      <Container component="main" size={440} pt="12vh">
        <Stack>
          <Brand />
          <Loaded query={session}>{() => <FirstSignIn />}</Loaded>
        </Stack>
      </Container>
    );
  }
  return (
    <>
      {children(username)}
      <Modal
        opened={session.data === null}
        onClose={() => {}}
        withCloseButton={false}
        title="Your session has ended"
        zIndex={1000}
      >
        <Text size="sm" mb="sm">
          Sign in again to go on. What you have typed is still here.
        </Text>
        <SignInForm username={username} />
      </Modal>
    </>
  );
}

function FirstSignIn() {
  return (
    <>
      <Paper withBorder p="lg">
        <Title order={1} mb="sm">
          Sign in
        </Title>
        <SignInForm username="admin" />
      </Paper>
      <Text size="sm" c="dimmed">
        First time here? The password of <Code>admin</Code> was shown on the terminal at the first
        start. It is also in the file <Code>admin-password</Code> in the data folder.
      </Text>
    </>
  );
}
