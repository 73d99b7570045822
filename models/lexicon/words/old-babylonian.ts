/** No lemmatised source holds Old Babylonian letters or laws, or spells as CDLI does, so we list their commonest words. */
import { type Entry, entriesOf } from './entries';
import { readList } from './rows';

export function oldBabylonianEntries(attested: readonly Entry[]): Entry[] {
  const rows = readList('old-babylonian.tsv').flatMap(
    ([citation = '', partOfSpeech = '', guideWord = '', forms = '']) =>
      forms.split(' ').map((form) => ({
        source: 'ob_list',
        tag: 'akk',
        form,
        citation,
        guideWord,
        sense: '',
        partOfSpeech,
        count: 0,
      })),
  );
  const known = new Set(attested.map(({ exact, citation }) => `${exact} ${citation}`));
  return entriesOf(rows, 'akk')
    .filter(({ exact, citation }) => !known.has(`${exact} ${citation}`))
    .map((entry) => ({ ...entry, modelLabelled: true }));
}
