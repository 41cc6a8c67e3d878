import { expect, test } from "vitest";
import { formatJson, parseJson } from "../api/json";
import type { JobDefinition } from "../api/types";
import { definitionOf, draftOf, type TriggerDraft, timingOf, withNewTrigger } from "./draft";

const handler = { type: "noop" } as const;

function draftWith(trigger: object): TriggerDraft {
  return draftOf("job", { handler, triggers: [trigger] }).triggers[0] as TriggerDraft;
}

test("an untouched job goes back whole, with fields that the form does not know", () => {
  const job = parseJson(`{
    "handler": {"type": "http", "url": "https://example.com"},
    "retry": {"factor": 2.50},
    "params": {"id": 12345678901234567890},
    "triggers": [
      {"name": "a", "cron": "0 9 * * *", "dialect": "unix", "calendar": "workdays",
       "onDayOff": "previous", "start": "2030-01-01T00:00:00Z", "end": "2031-01-01T00:00:00Z",
       "jitter": "5m", "overlap": "queue", "missed": "all", "missedAfter": "10m"},
      {"name": "b", "delay": "5m", "calendar": "workdays", "onDayOff": "skip", "params": {"price": 10.50}},
      {"name": "c", "at": "2030-10-27T00:30:00.250Z", "zone": "Europe/Zurich"}
    ]}`) as JobDefinition;

  expect(parseJson(formatJson(definitionOf(draftOf("job", job))))).toStrictEqual(job);
});

test("changing a trigger's kind leaves the other kind's fields out", () => {
  const draft = draftWith({
    cron: "0 9 * * *",
    dialect: "unix",
    onDayOff: "next",
    every: "5m",
    delay: "1m",
    zone: "UTC",
  });

  expect(timingOf({ ...draft, kind: "every" }, "trigger")).toStrictEqual({
    every: "5m",
    zone: "UTC",
  });
});

test("a typed time is read on the clocks of the trigger's zone", () => {
  const draft = draftWith({ at: "2030-01-01T00:00:00Z", zone: "Asia/Tokyo" });

  expect(draft.wallClock).toBe("2030-01-01T09:00:00");
  expect(timingOf({ ...draft, wallClock: "2030-07-01T08:30" }, "trigger").at).toBe(
    "2030-06-30T23:30:00.000Z",
  );
});

test("a time in an unknown zone is refused at the zone", () => {
  const draft = {
    ...draftWith({ zone: "Mars/Base" }),
    kind: "at",
    wallClock: "2030-07-01T08:30",
  } as const;

  expect(() => timingOf(draft, "trigger")).toThrow(
    expect.objectContaining({ field: "trigger.zone" }),
  );
});

test("a new trigger does not take the name of one just removed", () => {
  const draft = draftOf("job", { handler, triggers: [{ name: "1", every: "5m", paused: true }] });

  expect(withNewTrigger({ ...draft, triggers: [] }).triggers[0]?.definition.name).toBe("2");
});
