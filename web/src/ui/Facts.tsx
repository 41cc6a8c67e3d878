import { Code, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { formatJson } from "../api/json";

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="facts">{children}</dl>;
}

/** Left out while it has no value. */
export function Fact({ label, children }: { label: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" size="sm">
        {children}
      </Text>
    </div>
  );
}

export function CodeBlock({ children }: { children: string }) {
  return (
    <Code block mah={320} tabIndex={0}>
      {children}
    </Code>
  );
}

export function JsonBlock({ value }: { value: unknown }) {
  return <CodeBlock>{formatJson(value, 2)}</CodeBlock>;
}
