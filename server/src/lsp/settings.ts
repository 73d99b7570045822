import { z } from 'zod/mini';
import { DEVICES, PRECISIONS } from '../inference/protocol';
import { FORMAT_NAMES } from '../translation/model-choice';

const group = <T extends z.core.$ZodLooseShape>(shape: T) => z.prefault(z.object(shape), {} as never);
const or = z._default;

/** The `emebal` section. `package.json` describes each setting. */
export const settingsSchema = z.object({
  inline: group({ enabled: or(z.boolean(), true), preferMachine: or(z.boolean(), false) }),
  translation: group({ by: or(z.enum(['line', 'passage']), 'line') }),
  dialect: or(z.enum(['auto', 'oracc', 'cdli', 'ebl']), 'auto'),
  check: group({ disabled: or(z.array(z.string()), []) }),
  gloss: group({ period: or(z.string(), 'auto'), genre: or(z.string(), 'auto') }),
  preview: group({ cuneiformFont: or(z.string(), '') }),
  model: group({
    name: or(z.string(), 'compact'),
    byLanguage: or(z.record(z.string(), z.string()), {}),
    prompt: or(z.string(), ''),
    inputFormat: or(z.enum(FORMAT_NAMES), 'auto'),
    device: or(z.enum(DEVICES), 'auto'),
    precision: or(z.enum(PRECISIONS), 'auto'),
    beams: or(z.int().check(z.gte(1), z.lte(16)), 4),
    runtime: or(z.string(), ''),
  }),
});

export type Settings = z.infer<typeof settingsSchema>;
