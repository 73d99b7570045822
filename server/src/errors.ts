/** A wrong call, or input that is unreadable or past a limit. Its message is for the user. */
export class InputError extends Error {}

/** A model that is missing, damaged or unable to run. Its message is for the user. */
export class ModelError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
