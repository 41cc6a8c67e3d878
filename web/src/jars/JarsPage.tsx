import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { jarsQuery } from "../api/jars";
import type { Jar } from "../api/types";
import { Loaded } from "../ui/Loaded";
import { Page, Section } from "../ui/Page";
import { Time } from "../ui/Time";
import { JobClass } from "./JobClass";
import { Upload } from "./Upload";

const kilobytes = new Intl.NumberFormat("en", {
  style: "unit",
  unit: "kilobyte",
  maximumFractionDigits: 0,
});

export function JarsPage() {
  const query = useQuery(jarsQuery);
  return (
    <Page title="JARs">
      <Loaded query={query}>
        {(jars) => (
          <>
            <Upload jars={jars} />
            {jars
              .toSorted((a, b) => Date.parse(b.uploadedAt) - Date.parse(a.uploadedAt))
              .map((jar) => (
                <JarSection key={jar.name} jar={jar} />
              ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function JarSection({ jar }: { jar: Jar }) {
  return (
    <Section
      title={jar.name}
      actions={
        <Text size="xs" c="dimmed">
          Version {jar.version} · {kilobytes.format(jar.size / 1000)} · SHA-256{" "}
          <span title={jar.sha256}>{jar.sha256.slice(0, 12)}</span> · uploaded by {jar.uploadedBy},{" "}
          <Time at={jar.uploadedAt} />
        </Text>
      }
    >
      {jar.classes.length === 0 && (
        <Text size="sm" c="dimmed">
          It holds no job class. Upload a version with a class that implements org.quartz.Job or
          dev.detent.api.Job.
        </Text>
      )}
      {jar.classes.map((jobClass) => (
        <JobClass key={jobClass.name} jar={jar.name} {...jobClass} />
      ))}
    </Section>
  );
}
