import { formatParams, parseParams } from "../api/json";
import { Problem } from "../api/problem";
import type { JobDefinition, Trigger, TriggerDefinition } from "../api/types";
import { fromWallClock, toWallClock, viewerZone } from "../ui/times";

/**
 * A job as the form holds it. `definition` is the server's document, changed in place, so fields
 * that the form does not know go back as they came. Beside it is what needs reading before it fits.
 */
export interface JobDraft {
  name: string;
  definition: JobDefinition;
  params: string;
  triggers: TriggerDraft[];
}

export const kinds = ["cron", "every", "delay", "at"] as const;

export interface TriggerDraft {
  key: number;
  definition: TriggerDefinition;
  /** As it was when the form opened. */
  original: Partial<Trigger>;
  /** Undefined for a kind that the form does not know. */
  kind: (typeof kinds)[number] | undefined;
  /** For `at`: the time on the clocks of the trigger's zone. */
  wallClock: string;
  params: string;
}

let lastKey = 0;

export function draftOf(name: string, definition: JobDefinition): JobDraft {
  return {
    name,
    // A job whose stored definition cannot be read comes without one.
    definition: {
      ...definition,
      handler: definition.handler ?? { type: "jar", jar: "", class: "" },
    },
    params: formatParams(definition.params),
    triggers: (definition.triggers ?? []).map(triggerDraftOf),
  };
}

function triggerDraftOf(definition: TriggerDefinition): TriggerDraft {
  return {
    key: ++lastKey,
    definition,
    original: definition,
    kind: kinds.find((kind) => definition[kind]),
    wallClock: definition.at ? toWallClock(definition.at, definition.zone) : "",
    params: formatParams(definition.params),
  };
}

/** The new trigger takes no saved trigger's name, whose paused state it would inherit. */
export function withNewTrigger(draft: JobDraft): JobDraft {
  const taken = [
    ...(draft.definition.triggers ?? []),
    ...draft.triggers.map((each) => each.definition),
  ];
  let number = 1;
  while (taken.some(({ name }) => name === String(number))) number++;
  const added = {
    name: String(number),
    cron: "0 9 * * *",
    zone: viewerZone,
    overlap: "skip",
  } as const;
  return { ...draft, triggers: [...draft.triggers, triggerDraftOf(added)] };
}

export function definitionOf(draft: JobDraft): JobDefinition {
  const { handler } = draft.definition;
  if (draft.name.trim() === "") throw new Problem("Give the job a name.", "name");
  if (handler.type === "jar" && !handler.jar) throw new Problem("Pick a JAR.", "handler.jar");
  if (handler.type === "jar" && !handler.class) throw new Problem("Pick a class.", "handler.class");
  return {
    ...draft.definition,
    params: parseParams("params", draft.params),
    triggers: draft.triggers.map((trigger, index) => ({
      ...timingOf(trigger, `triggers[${index}]`),
      name: trigger.definition.name || undefined,
      params: parseParams(`triggers[${index}].params`, trigger.params),
    })),
  };
}

/** The trigger without its name and params, and with only its own kind's fields. */
export function timingOf(draft: TriggerDraft, path: string): TriggerDefinition {
  const {
    name: _name,
    params: _params,
    cron,
    dialect,
    every,
    delay,
    at: _at,
    ...rest
  } = draft.definition;
  // Only a cron moves to another day.
  const { onDayOff: _onDayOff, ...unmoved } = rest;
  const shared = rest.onDayOff === "skip" ? rest : unmoved;
  switch (draft.kind) {
    case "cron":
      return { ...rest, cron: cron ?? "", dialect };
    case "every":
      return { ...shared, every: every ?? "" };
    case "delay":
      return { ...shared, delay: delay ?? "" };
    case "at":
      return { ...shared, at: instantOf(draft, path) };
    case undefined:
      return rest;
  }
}

/** A saved fixed rate keeps its phase while its name and interval stay: this is its next time. */
export function keptNextTime({ kind, definition, original }: TriggerDraft): string | undefined {
  const kept =
    kind === "every" && definition.every === original.every && definition.name === original.name;
  return (kept && original.nextAt) || undefined;
}

function instantOf({ definition: { at, zone }, wallClock }: TriggerDraft, path: string): string {
  if (wallClock === "") throw new Problem("Pick a date and a time.", `${path}.at`);
  // An untouched time keeps its milliseconds, and its side of a repeated hour.
  if (at && toWallClock(at, zone) === wallClock) return at;
  const instant = fromWallClock(wallClock, zone);
  if (instant === undefined) throw new Problem("Pick a zone from the list.", `${path}.zone`);
  return instant;
}
