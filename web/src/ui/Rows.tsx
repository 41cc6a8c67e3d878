import { Button, Group, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";

/** A table that scrolls sideways on a narrow screen. */
export function Rows({ columns, children }: { columns: string[]; children: ReactNode }) {
  return (
    <Table.ScrollContainer minWidth={columns.length * 130} type="native">
      <Table verticalSpacing="xs">
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column}>{column}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

export function useCursor(): string | undefined {
  return useSearchParams()[0].get("cursor") ?? undefined;
}

/** Keeps the list's cursor in the address. */
export function Pager({ next }: { next: string | null }) {
  const [search] = useSearchParams();
  const button = (label: string, cursor?: string) => {
    const target = new URLSearchParams(search);
    if (cursor) target.set("cursor", cursor);
    else target.delete("cursor");
    return (
      <Button component={Link} to={`?${target}`} variant="default">
        {label}
      </Button>
    );
  };
  return (
    <Group justify="flex-end" gap="xs">
      {search.has("cursor") && button("First page")}
      {next !== null && button("Next page", next)}
    </Group>
  );
}
