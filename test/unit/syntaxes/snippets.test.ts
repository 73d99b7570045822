import { expect, test } from 'vitest';
import { check } from '../../../server/src/atf/checks/check';
import { parse } from '../../../server/src/atf/parse';
import snippets from '../../../syntaxes/snippets.json';

test.each(Object.entries(snippets).filter(([, snippet]) => snippet.isFileTemplate))(
  '%s is valid as it comes',
  (_, { body }) => {
    const source = body
      .join('\n')
      .replace(/\$\{\d[:|]([^,}]*)[^}]*\}/g, '$1')
      .replace('$0', 'a-na');
    expect(check(parse(source))).toEqual([]);
  },
);
