import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { baseLanguage, languageName } from '../../atf/languages';
import { ModelError } from '../../errors';
import { formatNamed } from '../formats/named';
import { BUNDLED, type Model, type ModelChoice } from '../model-choice';
import { CATALOGUE, type KnownModel, knownModel, T5_BASE } from './catalogue';
import { folderOf, isHubName, isInstalled } from './store';

export type Route = Model | { readonly reason: string; readonly downloadable?: true };

/** What a folder holds: a listed model under its own name, one that Emebal trained, a ByT5, or one unknown. */
function recognise(name: string): Pick<KnownModel, 'format' | 'prompt' | 'languages'> {
  const folder = folderOf(name);
  const listed = knownModel(name) ?? CATALOGUE.find((model) => model.name.endsWith(`/${basename(folder)}`));
  if (listed) return listed;
  const tokenizer = join(folder, 'tokenizer_config.json');
  const bytes = existsSync(tokenizer) && readFileSync(tokenizer, 'utf8').includes('ByT5Tokenizer');
  if (!bytes && existsSync(join(folder, 'training.json'))) return knownModel(BUNDLED)!;
  return { format: bytes ? 'byt5' : 'ascii', prompt: '', languages: ['sux', 'akk'] };
}

function requireInstalled(name: string): void {
  if (isInstalled(name)) return;
  throw new ModelError(
    isHubName(name)
      ? `The model ${name} is not on this machine. Download it with "Emebal: Select Model" or "emebal download ${name}".`
      : `There is no model folder at ${folderOf(name)}.`,
  );
}

/**
 * The model for a language, or why it has none. One chosen for that language is taken at the user's word. It reads
 * the disk, so callers keep the answer.
 */
export function routeOf(choice: ModelChoice, language: string): Route {
  const base = baseLanguage(language);
  const byLanguage = new Map(Object.entries(choice.byLanguage));
  const assigned = byLanguage.get(language) || byLanguage.get(base);
  const name = assigned ?? (choice.name || BUNDLED);
  requireInstalled(name);

  const own = recognise(name);
  // The prompt and format settings would only spoil the bundled model, or a listed one beside the chosen model.
  const tuned = name !== BUNDLED && (name === choice.name || !knownModel(name));
  const format = tuned && choice.inputFormat !== 'auto' ? choice.inputFormat : own.format;
  const like = format === 't5base' ? knownModel(T5_BASE)! : own;
  if (assigned || like.languages.includes(base)) {
    return { name, folder: folderOf(name), format: formatNamed(format, (tuned && choice.prompt) || like.prompt) };
  }
  if (base !== 'hit') return { reason: `The model was not trained on ${languageName(language)}.` };
  if (isInstalled(T5_BASE)) return routeOf({ ...choice, byLanguage: { [language]: T5_BASE } }, language);
  return { reason: `Hittite needs the model ${T5_BASE}, which is not installed.`, downloadable: true };
}
