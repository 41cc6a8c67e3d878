import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { signIn } from "../api/session";

export function SignInForm(props: { username: string }) {
  const [username, setUsername] = useInputState(props.username);
  const [password, setPassword] = useInputState("");
  const enter = useMutation({ mutationFn: () => signIn({ username, password }) });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        enter.mutate();
      }}
    >
      <Stack gap="sm">
        <TextInput
          label="Username"
          autoComplete="username"
          required
          withAsterisk={false}
          value={username}
          onChange={setUsername}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          autoFocus
          data-autofocus
          value={password}
          onChange={setPassword}
          error={enter.error?.message}
          errorProps={{ role: "alert", fz: "sm" }}
        />

        <Button type="submit" loading={enter.isPending} mt="xs">
          Sign in
        </Button>
      </Stack>
    </form>
  );
}
