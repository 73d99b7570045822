import { z } from 'zod/mini';
import { DEVICES, PRECISIONS } from '../inference/protocol';
import { BUNDLED, FORMAT_NAMES, MAX_BEAMS } from '../translation/model-choice';

const group = <T extends z.core.$ZodLooseShape>(shape: T) => z.prefault(z.object(shape), {} as never);
const or = z._default;

/** The `emebal` section. `package.json` describes each setting. */
const schema = z.object({
  inline: group({ enabled: or(z.boolean(), true), preferMachine: or(z.boolean(), false) }),
  translation: group({ by: or(z.enum(['line', 'passage']), 'line') }),
  dialect: or(z.enum(['auto', 'oracc', 'cdli', 'ebl']), 'auto'),
  check: group({ disabled: or(z.array(z.string()), []) }),
  gloss: group({ period: or(z.string(), 'auto'), genre: or(z.string(), 'auto') }),
  preview: group({ cuneiformFont: or(z.string(), '') }),
  model: group({
    name: or(z.string(), BUNDLED),
    byLanguage: or(z.record(z.string(), z.string()), {}),
    prompt: or(z.string(), ''),
    inputFormat: or(z.enum(FORMAT_NAMES), 'auto'),
    device: or(z.enum(DEVICES), 'auto'),
    precision: or(z.enum(PRECISIONS), 'auto'),
    beams: or(z.int().check(z.gte(1), z.lte(MAX_BEAMS)), 4),
    runtime: or(z.string(), ''),
  }),
});

export type Settings = z.infer<typeof schema>;

/** A wrong value costs only its own setting, which takes its default. */
export function readSettings(given: unknown): { settings: Settings; wrong: string[] } {
  const values = typeof given === 'object' && !Array.isArray(given) ? structuredClone(given ?? {}) : {};
  const wrong = new Set<string>();
  for (const { path } of schema.safeParse(values).error?.issues ?? []) {
    const [group, name] = path as [string, string?];
    const groups = values as Record<string, Record<string, unknown>>;
    if (name === undefined) delete groups[group];
    else delete groups[group]![name];
    wrong.add(['emebal', ...path.slice(0, 2)].join('.'));
  }
  return { settings: schema.parse(values), wrong: [...wrong] };
}
