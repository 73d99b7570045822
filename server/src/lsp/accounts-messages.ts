import type { Sums } from '../features/accounts/sums';

/** Client to server, with a `CommandTarget`: the sum of that range, or null if it holds nothing to add. */
export const SUM = 'emebal/sum';

export type SumAnswer = (Sums & { readonly description: string }) | null;
