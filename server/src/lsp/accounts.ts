import { describeSums, sumsOf } from '../features/accounts/sums';
import { TOTAL_CODE, totalProblems } from '../features/accounts/totals';
import { SUM, type SumAnswer } from './accounts-messages';
import type { CommandTarget, Part, Session } from './session';

export function accounts(session: Session): Part {
  session.connection.onRequest(SUM, ({ uri, range }: CommandTarget): SumAnswer => {
    const document = session.documents.get(uri);
    const sums = document && sumsOf(document.file, range, session.settings().gloss);
    return sums ? { ...sums, description: describeSums(sums) } : null;
  });

  return {
    commands: {
      'emebal.sum': ({ file }, { range }) => {
        const sums = sumsOf(file, range, session.settings().gloss);
        return { message: sums ? describeSums(sums) : 'Select the lines of an account to add them up.' };
      },
    },
    problems: ({ file }) => (session.settings().check.disabled.includes(TOTAL_CODE) ? [] : totalProblems(file)),
  };
}
