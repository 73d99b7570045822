import { check } from '../atf/checks/check';
import type { Convention } from '../atf/convert-sign';
import type { Edit } from '../atf/tree';
import { lineCompletions } from '../features/line-completion';
import { numberAfterEnter, UNNUMBERED_STARTS, withdrawal } from '../features/next-number';
import { converting, renumbering } from '../features/rewriting';
import { signCompletions } from '../features/sign-completion';
import { signCheck } from '../lexicon/sign-check';
import type { Command, Part, Session } from './session';

const convertTo =
  (convention: Convention): Command =>
  ({ file }, { range }) =>
    converting(file, range, convention);

/** Problems, completion, line numbers and conversion. */
export function editing({ connection, documents, settings }: Session): Part {
  /** The number that the last Enter gave. */
  let given: { uri: string; edit: Edit } | undefined;

  connection.onDocumentOnTypeFormatting(({ textDocument: { uri }, position, ch }) => {
    const file = documents.get(uri)?.file;
    if (!file) return null;
    const withdrawn = given?.uri === uri ? withdrawal(file, given.edit, position, ch) : undefined;
    const edit = !withdrawn && ch === '\n' ? numberAfterEnter(file, position) : undefined;
    given = edit && { uri, edit };
    return [withdrawn ?? edit ?? []].flat();
  });

  return {
    capabilities: {
      completionProvider: { triggerCharacters: ['@', '#', '$', '%', '('] },
      documentOnTypeFormattingProvider: { firstTriggerCharacter: '\n', moreTriggerCharacter: UNNUMBERED_STARTS },
    },
    commands: {
      'emebal.convertToUnicode': convertTo('unicode'),
      'emebal.convertToAscii': convertTo('ascii'),
      'emebal.convertToAccents': convertTo('accents'),
      'emebal.renumber': ({ file }, { range }) => renumbering(file, range),
    },
    problems: ({ file }) => check(file, { signs: signCheck, disabled: settings().check.disabled }),
    complete: ({ file }, position) => [...lineCompletions(file, position), ...signCompletions(file, position)],
  };
}
