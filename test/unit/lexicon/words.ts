import { parse } from '../../../server/src/atf/parse';

export function wordsOf(line: string, language: string) {
  const { lines } = parse(`&X000001 = Test\n#atf: lang ${language}\n1. ${line}`).texts[0];
  return lines.find(({ kind }) => kind === 'text').content.words;
}
