import { useQuery } from "@tanstack/react-query";
import { useParams, useSearchParams } from "react-router";
import { jarsQuery } from "../api/jars";
import { getJob } from "../api/jobs";
import { suggestedJobName } from "../jars/names";
import { jobAddress } from "../ui/addresses";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { draftOf, withNewTrigger } from "./draft";
import { JobForm } from "./JobForm";

export function EditorPage() {
  const { name } = useParams();
  return name === undefined ? <NewJob /> : <SavedJob key={name} name={name} />;
}

function NewJob() {
  const [search] = useSearchParams();
  const jars = useQuery(jarsQuery);
  return (
    <Page title="New job" parent={{ label: "Jobs", to: "/jobs" }}>
      <Loaded query={jars}>
        {([first, second]) => {
          const jar = search.get("jar") ?? (first && !second ? first.name : "");
          const type = search.get("class") ?? "";
          const handler = { type: "jar", jar, class: type } as const;
          return <JobForm initial={() => draftOf(suggestedJobName(type), { handler })} />;
        }}
      </Loaded>
    </Page>
  );
}

function SavedJob({ name }: { name: string }) {
  const [search] = useSearchParams();
  // Read afresh, and once: the etag has to stay that of the revision being edited.
  const query = useQuery({
    queryKey: ["edited-job", name],
    queryFn: () => getJob(name),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Page title="Edit" parent={{ label: name, to: jobAddress(name) }}>
      <Loaded query={query}>
        {(job) => (
          <JobForm
            etag={job.etag}
            initial={() =>
              search.get("add") === "trigger"
                ? withNewTrigger(draftOf(name, job))
                : draftOf(name, job)
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
