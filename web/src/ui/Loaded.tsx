import { Alert, Button, Center, Group, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { hasStatus } from "../api/problem";

export function Failure({ error, action }: { error: Error | null; action?: ReactNode }) {
  return (
    error && (
      <Alert color="red">
        <Group justify="space-between">
          {hasStatus(error, 401)
            ? "Your session had ended, so this was not done. Once you are signed in, try again."
            : error.message}
          {action}
        </Group>
      </Alert>
    )
  );
}

/** A query's data once it is there. If a refresh fails, the last data stays under the error. */
export function Loaded<T>(props: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const { data, error, isPending, refetch } = props.query;
  return (
    <>
      {!hasStatus(error, 401) && (
        <Failure
          error={error}
          action={
            <Button size="compact-sm" variant="default" onClick={() => refetch()}>
              Try again
            </Button>
          }
        />
      )}
      {isPending && (
        <Center p="xl">
          <Loader role="status" aria-label="Loading" />
        </Center>
      )}
      {data !== undefined && props.children(data)}
    </>
  );
}
