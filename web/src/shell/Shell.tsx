import {
  Button,
  Container,
  Group,
  Paper,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { NavLink, Outlet, ScrollRestoration } from "react-router";
import { signOut } from "../api/session";
import { SignedIn } from "../session/SignedIn";
import { Brand } from "../ui/Brand";
import { Failure } from "../ui/Loaded";
import { viewerZone } from "../ui/times";

const tabs = { "/jobs": "Jobs", "/runs": "Runs", "/jars": "JARs", "/nodes": "Nodes" };

export function Shell() {
  return <SignedIn>{(username) => <Frame username={username} />}</SignedIn>;
}

function Frame({ username }: { username: string }) {
  // Loading the console anew leaves nothing of this user's in memory.
  const leave = useMutation({ mutationFn: () => signOut().then(() => location.assign("/")) });
  return (
    <>
      <Paper component="header" radius={0} shadow="xs">
        <Container size="xl" py="xs">
          <Group gap="4px 20px">
            <Brand />
            <Group component="nav" gap={0}>
              {Object.entries(tabs).map(([address, label]) => (
                <NavLink key={address} to={address} className="tab">
                  {label}
                </NavLink>
              ))}
              <Text size="xs" c="dimmed" ml="auto" pl="xs">
                Times in {viewerZone}
              </Text>
            </Group>
            <Group gap="xs" ml="auto">
              <ColorSchemeButton />
              <Button variant="default" size="xs" onClick={() => leave.mutate()}>
                Sign out {username}
              </Button>
            </Group>
          </Group>
          <Failure error={leave.error} />
        </Container>
      </Paper>
      <Container component="main" size="xl" py="lg">
        <Outlet />
      </Container>
      <ScrollRestoration />
    </>
  );
}

function ColorSchemeButton() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <Button
      variant="default"
      size="xs"
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? "Dark" : "Light"}
    </Button>
  );
}
