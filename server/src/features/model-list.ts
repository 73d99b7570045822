import { CATALOGUE } from '../translation/models/catalogue';
import { downloadedNames, isInstalled } from '../translation/models/store';

export interface ListedModel {
  readonly name: string;
  readonly description: string;
  readonly installed: boolean;
}

/** The models that Emebal knows, then the others that the user has downloaded. */
export function listModels(): ListedModel[] {
  const descriptions = new Map(CATALOGUE.map(({ name, description }) => [name, description]));
  return [...new Set([...descriptions.keys(), ...downloadedNames()])].map((name) => ({
    name,
    description: descriptions.get(name) ?? '',
    installed: isInstalled(name),
  }));
}
