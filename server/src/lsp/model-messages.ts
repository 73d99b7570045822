/** The requests about models that the server and the client share. */

/** Answered with `ListedModel[]`. */
export const LIST_MODELS = 'emebal/listModels';

/** Says the size, asks the user, and downloads with progress. Answered with whether the model is now installed. */
export const INSTALL_MODEL = 'emebal/installModel';

export interface InstallParams {
  readonly name: string;
}
