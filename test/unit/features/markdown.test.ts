import { expect, test } from 'vitest';
import { plain, unlinked } from '../../../server/src/features/markdown';

test.each([
  ['[a](command:b) <img> &amp; $(icon)', '\\[a\\](command:b) \\<img\\> \\&amp; \\$(icon)'],
  ['*a* _b_ `c` ~d~ | \\', '\\*a\\* \\_b\\_ \\`c\\` \\~d\\~ \\| \\\\'],
  ['https://a.org www.a.org a@b.org', 'https\\://a.org www\\.a.org a\\@b.org'],
  ['1. a\n\n- b', '1\\. a - b'],
  ['- a', '\\- a'],
  ['To the king, my lord: Nabû-naṣir (1,200)!', 'To the king, my lord: Nabû-naṣir (1,200)!'],
])('in Markdown, %j is written %j', (text, markdown) => {
  expect(plain(text)).toBe(markdown);
});

test('a notification has no link', () => {
  expect(unlinked('[a](command:b)')).not.toContain('](');
});
