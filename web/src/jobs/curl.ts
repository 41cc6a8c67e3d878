import { formatJson } from "../api/json";
import type { RunRequest } from "../api/types";

/** Trigger-now as a command for a POSIX shell, in which only $DETENT_TOKEN is expanded. */
export function curlLine(origin: string, job: string, request: RunRequest): string {
  const address = `${origin}/api/v1/jobs/${encodeURIComponent(job)}/trigger`;
  const body = formatJson(request);
  return [
    `curl -X POST ${quote(address)}`,
    '-H "Authorization: Bearer $DETENT_TOKEN"',
    ...(body === "{}" ? [] : ["-H 'Content-Type: application/json'", `--data-raw ${quote(body)}`]),
  ].join(" \\\n  ");
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
