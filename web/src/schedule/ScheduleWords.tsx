import { useQuery } from "@tanstack/react-query";
import type { Dialect, TriggerDefinition } from "../api/types";
import { formatTime } from "../ui/times";

export function ScheduleWords({ trigger }: { trigger: TriggerDefinition }) {
  const { cron, dialect, every, delay, at, zone = "UTC" } = trigger;
  if (cron && dialect) return <CronWords cron={cron} dialect={dialect} zone={zone} />;
  if (every) return `Every ${every}`;
  if (delay) return `${delay} after the last run ended`;
  return at && `Once, on ${formatTime(at, zone)} (${zone})`;
}

function CronWords({ cron, dialect, zone }: { cron: string; dialect: Dialect; zone: string }) {
  const { data: library } = useQuery({
    queryKey: ["cron-words"],
    queryFn: () => import("./cronWords"),
    staleTime: "static",
  });
  return `${library?.cronWords(cron, dialect) ?? cron} (${zone})`;
}
