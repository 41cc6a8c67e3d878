import cronstrue from "cronstrue";
import type { Dialect } from "../api/types";

/** A cron that the server has accepted, in words. Undefined where cronstrue has none for it. */
export function cronWords(cron: string, dialect: Dialect): string | undefined {
  try {
    return cronstrue.toString(cron, {
      use24HourTimeFormat: true,
      // Sunday is 1 in Quartz, and 0 in the others.
      dayOfWeekStartIndexZero: dialect !== "quartz",
      logicalAndDayFields: needsBothDayFields(cron, dialect),
    });
  } catch {
    return undefined;
  }
}

/** Unix fires on either day field, unless one starts with a star. */
function needsBothDayFields(cron: string, dialect: Dialect): boolean {
  const [, , dayOfMonth = "", , weekday = ""] = cron.trim().split(/\s+/);
  return dialect !== "unix" || dayOfMonth.startsWith("*") || weekday.startsWith("*");
}
