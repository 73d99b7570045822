import * as z from 'zod/mini';
import { damaged } from './files';

export const count = z.int().check(z.positive());
export const natural = z.int().check(z.nonnegative());

/** Checks a JSON file's fields. As in `transformers`, a null stands for the default. */
export function fieldsOf<T>(schema: z.ZodMiniType<T>, json: object, folder: string, file: string): T {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(json).filter(([, value]) => value !== null)));
  if (parsed.success) return parsed.data;
  throw damaged(folder, file, `has no valid ${parsed.error.issues[0]!.path.join('.')}`);
}
