import { expect, test } from "vitest";
import { cronWords } from "./cronWords";

test.each([
  ["0 9 * * 1", "unix", "Monday"],
  ["0 9 * * 7", "unix", "Sunday"],
  ["0 0 9 * * 1", "spring", "Monday"],
  ["0 0 9 ? * 1", "spring", "Monday"],
  ["0 0 9 ? * 1", "quartz", "Sunday"],
  ["0 0 9 ? * 2-6", "quartz", "Monday through Friday"],
  ["0 0 9 ? * 6L", "quartz", "last Friday"],
  ["0 0 9 ? * 6#3", "quartz", "third Friday"],
  ["0 0 9 ? * MON", "quartz", "Monday"],
  ["0 9 13 * 5", "unix", "and on Friday"],
  ["0 9 */2 * 5", "unix", "only on Friday"],
  ["0 0 9 13 * 5", "spring", "only on Friday"],
] as const)("%s in %s speaks of %s", (cron, dialect, words) => {
  expect(cronWords(cron, dialect)).toContain(words);
});
