import { TZDate } from "@date-fns/tz";

export const viewerZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What clocks in the zone show at the instant, in the form of a datetime-local input. */
export function toWallClock(instant: string, zone = viewerZone): string {
  const time = new TZDate(instant, zone);
  return Number.isNaN(time.getTime()) ? "" : time.toISOString().slice(0, 19);
}

/** The instant at which clocks in the zone show this time. Undefined if either makes no sense. */
export function fromWallClock(wallClock: string, zone = viewerZone): string | undefined {
  const [year = 0, month = Number.NaN, day = 0, hour = 0, minute = 0, second = 0] = wallClock
    .split(/\D/)
    .map(Number);
  const time = new TZDate(year, month - 1, day, hour, minute, second, zone).getTime();
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

const weekdays = new Intl.DateTimeFormat("en", { weekday: "short", timeZone: "UTC" });

/** Such as "Sat 2027-01-02 08:30:00", which reads the same in every country. */
export function formatTime(instant: string, zone = viewerZone): string {
  const wallClock = toWallClock(instant, zone);
  return (
    wallClock && `${weekdays.format(new Date(`${wallClock}Z`))} ${wallClock.replace("T", " ")}`
  );
}

const units = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1_000],
] as const;

/** A span in its two largest units, such as "1h 30m". */
export function formatSpan(millis: number): string {
  const index = units.findIndex(([, size]) => millis >= size);
  const [large, small] = [units[index], units[index + 1]];
  if (!large) return `${Math.max(0, millis)}ms`;
  const whole = `${Math.floor(millis / large[1])}${large[0]}`;
  const rest = small && Math.floor((millis % large[1]) / small[1]);
  return rest ? `${whole} ${rest}${small[0]}` : whole;
}

export function formatBetween(start: string, end: string | null): string {
  return formatSpan((end === null ? Date.now() : Date.parse(end)) - Date.parse(start));
}
