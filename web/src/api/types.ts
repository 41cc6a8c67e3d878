import type { components, operations } from "../../target/openapi";

export type { paths } from "../../target/openapi";

type Schemas = components["schemas"];

export type Attempt = Schemas["Attempt"];
export type Handler = Schemas["Handler"];
export type Jar = Schemas["Jar"];
export type Job = Schemas["Job"];
export type JobDefinition = Schemas["JobDefinition"];
export type Node = Schemas["Node"];
export type Params = Schemas["Params"];
export type Run = Schemas["Run"];
export type RunRequest = Schemas["RunRequest"];
export type RunState = Schemas["RunState"];
export type RunSummary = Schemas["RunSummary"];
export type Trigger = Schemas["Trigger"];
export type TriggerDefinition = Schemas["TriggerDefinition"];
export type Dialect = NonNullable<TriggerDefinition["dialect"]>;
export type RunFilter = NonNullable<operations["listRuns"]["parameters"]["query"]>;
