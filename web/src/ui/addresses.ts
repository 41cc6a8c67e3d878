export const jobAddress = (name: string) => `/jobs/${encodeURIComponent(name)}`;

export const runAddress = (id: string) => `/runs/${encodeURIComponent(id)}`;

export const runsAddress = (
  filter:
    | { job: string }
    | { node: string }
    | { parent: string }
    | { parent: string; state: string },
) => `/runs?${new URLSearchParams(filter)}`;

/** Not under /jobs, where any word could be a job's name. */
export const newJobAddress = (handler?: { jar: string; class: string }) =>
  handler ? `/new-job?${new URLSearchParams(handler)}` : "/new-job";
