/** A refusal, by the server or by a form, with the field at fault if there is one. */
export class Problem extends Error {
  constructor(
    detail: string,
    readonly field?: string,
    readonly status?: number,
  ) {
    super(detail);
  }

  /** Reads a problem document. A proxy in front of the node may answer with anything else. */
  static answered(status: number, body: unknown): Problem {
    const { detail, field } = (body ?? {}) as { detail?: string; field?: string };
    return new Problem(detail ?? `The server answered with status ${status}.`, field, status);
  }

  static unreachable(): Problem {
    return new Problem("The server cannot be reached. Check that the node is running.");
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof Problem && error.status === status;
}

/** The error's message, if it is about this field or something inside it, to show beside it. */
export function messageFor(error: unknown, field: string): string | undefined {
  if (!(error instanceof Problem)) return undefined;
  if (error.field?.startsWith(`${field}.`)) return error.message;
  if (error.field !== field) return undefined;
  // The server starts with the field's path, which says nothing new in that place.
  const rest = error.message.startsWith(`${field} `)
    ? error.message.slice(field.length + 1)
    : error.message;
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}
