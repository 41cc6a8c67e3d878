import "./log.css";
import { Button, Switch, Text } from "@mantine/core";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type UIEvent, useLayoutEffect, useRef, useState } from "react";
import { logAddress } from "../api/runs";
import { Section } from "../ui/Page";
import { type LogStatus, useLiveLog } from "./useLiveLog";

const LINE_HEIGHT = 20;

const statusWords: Record<LogStatus, string> = {
  live: "Live",
  reconnecting: "Connection lost, trying again",
  complete: "Complete",
};

/** Draws only the lines in view. */
export function Log({ id, onEnd }: { id: string; onEnd: () => void }) {
  const { lines, status } = useLiveLog(id, onEnd);
  const { count } = lines;
  const [follow, setFollow] = useState(true);
  const view = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => view.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 30,
  });

  useLayoutEffect(() => {
    if (follow) view.current?.scrollTo({ top: count * LINE_HEIGHT });
  }, [follow, count]);

  // Scrolling up stops following, and scrolling to the end takes it up again.
  const onScroll = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) => {
    if (scrollHeight - scrollTop - clientHeight < LINE_HEIGHT) setFollow(true);
    else if (scrollTop < lastTop.current) setFollow(false);
    lastTop.current = scrollTop;
  };

  return (
    <Section
      title="Log"
      actions={
        <>
          <Text size="xs" c="dimmed">
            {statusWords[status]} · {count.toLocaleString("en")} {count === 1 ? "line" : "lines"}
          </Text>
          {status !== "complete" && (
            <Switch
              label="Follow"
              checked={follow}
              onChange={({ target }) => setFollow(target.checked)}
            />
          )}
          <Button
            component="a"
            href={logAddress(id)}
            download={`run-${id}.log`}
            variant="default"
            size="xs"
          >
            Download
          </Button>
        </>
      }
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div ref={view} className="log" role="log" aria-live="off" tabIndex={0} onScroll={onScroll}>
        {count === 0 && (
          <Text size="sm" c="dimmed" px="sm">
            {status === "complete" ? "This run logged nothing." : "Nothing is logged yet."}
          </Text>
        )}
        <div
          style={{
            height: rows.getTotalSize(),
            width: `${lines.longest + 10}ch`,
            lineHeight: `${LINE_HEIGHT}px`,
          }}
        >
          {rows.getVirtualItems().map(({ index, start }) => (
            <div key={index} className="log-line" data-number={index + 1} style={{ top: start }}>
              {lines.at(index)}
            </div>
          ))}
        </div>
      </div>
    </Section>
  );
}
