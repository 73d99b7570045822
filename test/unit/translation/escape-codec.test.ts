import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeText, plainIndices, unescapeText } from '../../../server/src/translation/formats/escape-codec';

test.each([
  ['ša₂ ṣa-ḫi', 's&cva2 s&dba-h&bbi'],
  ['{d}É-a', '&obd&cbE&ac-a'],
  ['ʾ ʿ & girₓ', '&al &ay && girx'],
  ['<a> ^~`\\', '&u003ca> &u005e&u007e&u0060&u005c'],
  ['⸢ŋa⸣ 𒀭', '&u2e22&u014ba&u2e23 &U01202d'],
  ['ṝ ǟ', 'r&db&mc a&um&mc'],
  ['å ά', '&u00e5 &u03ac'],
  ['s\u030ca\tb\nc', 's&cva b c'],
])('%j is escaped as %j', (text, escaped) => {
  expect(escapeText(text)).toBe(escaped);
});

test('what is no escape is left as it is', () => {
  expect(unescapeText('S&cvamas&cv & &zz &u12 &Uffffff')).toBe('Šamaš & &zz &u12 &Uffffff');
});

test('any text comes back, up to NFC and plain digits', async () => {
  const unit = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 1 }), fc.constantFrom(...'&{}cvu0aš₂ḫ\u0301'));
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(escapeText(text)).toMatch(/^[ -~]*$/);
      expect(unescapeText(escapeText(text))).toBe(plainIndices(text.normalize('NFC')).normalize('NFC'));
    }),
    { seed: 6, numRuns: 500 },
  );
});
