import { Button } from "@mantine/core";
import { createBrowserRouter, Link, Navigate, useRouteError } from "react-router";
import { JarsPage } from "../jars/JarsPage";
import { JobPage } from "../jobs/JobPage";
import { JobsPage } from "../jobs/JobsPage";
import { RunNowDialog } from "../jobs/RunNowDialog";
import { NodesPage } from "../nodes/NodesPage";
import { RunsPage } from "../runs/RunsPage";
import { Empty, Page } from "../ui/Page";
import { Shell } from "./Shell";

const editor = async () => ({ Component: (await import("../editor/EditorPage")).EditorPage });
const run = async () => ({ Component: (await import("../runs/RunPage")).RunPage });

export const router = createBrowserRouter([
  {
    Component: Shell,
    HydrateFallback: () => null,
    ErrorBoundary: Broken,
    children: [
      { index: true, element: <Navigate to="/jobs" replace /> },
      { path: "jobs", Component: JobsPage },
      { path: "new-job", lazy: editor },
      {
        path: "jobs/:name",
        Component: JobPage,
        children: [{ path: "run", Component: RunNowDialog }],
      },
      { path: "jobs/:name/edit", lazy: editor },
      { path: "runs", Component: RunsPage },
      { path: "runs/:id", lazy: run },
      { path: "jars", Component: JarsPage },
      { path: "nodes", Component: NodesPage },
      { path: "*", Component: NotFound },
    ],
  },
]);

function NotFound() {
  return (
    <Page title="Not found">
      <Empty
        title="There is no page at this address"
        action={
          <Button component={Link} to="/jobs">
            Go to the jobs
          </Button>
        }
      >
        Check the address for a typing mistake.
      </Empty>
    </Page>
  );
}

function Broken() {
  return (
    <Empty
      title="This page cannot be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      The node may have been stopped or upgraded since the console was opened.{" "}
      {String(useRouteError())}
    </Empty>
  );
}
