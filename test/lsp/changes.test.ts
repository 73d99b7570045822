import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { parse } from '../../server/src/atf/parse';
import { changed } from '../../server/src/lsp/changes';

const TEXT = '&X900001 = Test\n#atf: lang akk\n@obverse\n1. a-na LUGAL\n#tr.en: To the king\n2. be-li2-ia\n';

test.each(['\n', '\r\n'])('many changes at once give the tree of the changed source, with %j', async (eol) => {
  const source = TEXT.repeat(8).replaceAll('\n', eol);
  const change = fc.record({
    offset: fc.nat(source.length),
    length: fc.nat(3),
    text: fc.constantFrom('', 'ša ', eol, `${eol}&X900002 = New${eol}`),
  });
  await fc.assert(
    fc.property(fc.array(change, { minLength: 25, maxLength: 60 }), fc.boolean(), (given, lastFirst) => {
      const document = TextDocument.create('a', 'atf', 1, source);
      let limit = source.length;
      const changes = (lastFirst ? given.toSorted((a, b) => b.offset - a.offset) : given).map((each) => {
        const end = Math.min(each.offset + each.length, limit);
        if (lastFirst) limit = each.offset;
        const positions = lastFirst ? TextDocument.create('b', 'atf', 1, source) : document;
        const range = { start: positions.positionAt(Math.min(each.offset, end)), end: positions.positionAt(end) };
        TextDocument.update(document, [{ range, text: each.text }], 2);
        return { range, text: each.text };
      });
      expect(changed(parse(source), changes, {})).toEqual(parse(document.getText()));
    }),
    { seed: 1, numRuns: 60 },
  );
});
