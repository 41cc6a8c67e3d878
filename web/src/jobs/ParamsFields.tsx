import { NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ChangeEvent } from "react";
import { jarQuery } from "../api/jars";
import { parseParams } from "../api/json";
import { messageFor } from "../api/problem";
import type { Job, Params } from "../api/types";
import { ParamsInput } from "../ui/inputs";
import { choicesOf, hasField, hintFor, type Schema, textOf, withField } from "./paramsForm";

interface Props {
  job: Job;
  /** JSON text, which the fields show and edit. */
  value: string;
  onChange: (value: string) => void;
  error: unknown;
}

/** A run's params: a field for each simple component of the job's record, and all as JSON. */
export function ParamsFields({ job, value, onChange, error }: Props) {
  const schema = useParamsSchema(job);
  const fields = Object.entries(schema?.properties ?? {}).filter(([, each]) => hasField(each));
  const params = readable(value);
  const shownAtAField = fields.some(([key]) => messageFor(error, `params.${key}`));
  return (
    <>
      {fields.map(([key, each]) => {
        const ofJob = textOf(job.params, key);
        const choices = choicesOf(each);
        const input = {
          label: key,
          description: ofJob ? `The job's: ${ofJob}` : hintFor(each),
          withAsterisk: !ofJob && schema?.required?.includes(key),
          disabled: params === undefined,
          value: textOf(params, key),
          error: messageFor(error, `params.${key}`),
          onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
            onChange(withField(params, key, each, event.currentTarget.value)),
        };
        return choices ? (
          <NativeSelect key={key} data={["", ...choices]} {...input} />
        ) : (
          <TextInput key={key} {...input} />
        );
      })}
      <ParamsInput
        description="For this run, these keys override the job's."
        data-autofocus
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
        error={shownAtAField ? undefined : messageFor(error, "params")}
      />
    </>
  );
}

function useParamsSchema({ handler }: Job): Schema | undefined {
  const jar = handler?.type === "jar" ? handler : undefined;
  const { data } = useQuery({ ...jarQuery(jar?.jar ?? "", jar?.version), enabled: !!jar });
  return data?.classes.find(({ name }) => name === jar?.class)?.paramsSchema ?? undefined;
}

/** Undefined while the JSON is half-typed. */
function readable(json: string): Params | undefined {
  try {
    return parseParams("params", json) ?? {};
  } catch {
    return undefined;
  }
}
