import { Anchor, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface PageProps {
  title: string;
  parent?: { label: string; to: string };
  status?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parent, status, actions, children }: PageProps) {
  useDocumentTitle(`${title} · Detent`);
  return (
    <Stack>
      <Group justify="space-between" mih={36}>
        <Group gap="xs" align="baseline">
          {parent && (
            <>
              <Anchor component={Link} to={parent.to} fz="h1">
                {parent.label}
              </Anchor>
              <Text c="dimmed" fz="h1" aria-hidden>
                /
              </Text>
            </>
          )}
          <Title order={1}>{title}</Title>
          <Group role="status" style={{ alignSelf: "center" }}>
            {status}
          </Group>
        </Group>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export function Section(props: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <Paper component="section" aria-label={props.title} withBorder p="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <Title order={2}>{props.title}</Title>
          <Group gap="sm">{props.actions}</Group>
        </Group>
        {props.children}
      </Stack>
    </Paper>
  );
}

/** An empty page: what is missing, what to do next, and the button that does it. */
export function Empty(props: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <Paper withBorder p="xl">
      <Stack align="center" gap="sm" py="lg">
        <Title order={2}>{props.title}</Title>
        <Text c="dimmed" ta="center" maw={520}>
          {props.children}
        </Text>
        {props.action}
      </Stack>
    </Paper>
  );
}

export function TextLink({ to, children }: { to: string; children: ReactNode }) {
  return (
    <Anchor component={Link} to={to} inherit>
      {children}
    </Anchor>
  );
}
