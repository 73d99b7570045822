import { NAME_KEY, SOUND_KEY, soundOf } from '../../../server/src/lexicon/hittite/sound';
import { piecesOf } from '../../../server/src/lexicon/spelling-key';
import type { Entry } from './entries';
import { type LemmaRow, readList } from './rows';

type Paradigm = readonly [stemEnds: string, endings: string];

const NOUNS: readonly Paradigm[] = [
  ['nt-', 'nza ntan n ntaš nti ntaz ntit nteš ntuš nta'],
  ['ai-', 'aiš ain ai'],
  ['a-', 'aš an i a az aza it eš uš'],
  ['i-', 'iš in i iyaš iya iyaz it iēš iuš'],
  ['u-', 'uš un u uwaš ui uwaz uit uēš'],
  ['atar', 'atar annaš anni annaz'],
  ['eššar', 'eššar ešnaš ešni ešnaz ešnit'],
];

const VERBS: readonly Paradigm[] = [
  ['nu-', 'numi nuši nuzi nummeni nutteni nuwanzi nunun nut nuēr nuddu nutten nuwandu nuwan nuškezzi numanzi'],
  ['iya-', 'iyami iyaši iyazi iēzzi iyaweni iyatteni iyanzi iyanun iyat iēt iēr iya iyaddu iyatten iyandu iyan iyanza'],
  ['āi-', 'āmi āši āizzi āweni ātteni ānzi ānun āit āeš āir āi āiddu ātten āndu ān ānza āwanzi'],
  ['aḫḫ-', 'aḫmi aḫti aḫḫi aḫzi aḫḫanzi aḫḫun aḫta aḫḫiš aḫḫer aḫ aḫḫan'],
];

function regularForms(lemma: string, partOfSpeech: string): string[] {
  if (!/-/.test(lemma) && !/(atar|eššar)$/.test(lemma)) return [lemma];
  if (lemma.includes('/') || !/^(V|N|AJ|QP)$/.test(partOfSpeech)) return [];
  const stem = partOfSpeech === 'V' ? lemma : lemma.replace(/ā-$/, 'a-');
  const paradigm = (partOfSpeech === 'V' ? VERBS : NOUNS).find(([end]) => stem.endsWith(end));
  return paradigm ? paradigm[1].split(' ').map((ending) => stem.slice(0, -paradigm[0].length) + ending) : [];
}

const ROW = { source: 'hit_', tag: 'hit', sense: '', count: 0 };

/** Hittite is filed by sound, as its scribes spell one word in many ways. */
function spelt(form: string): Pick<Entry, 'form' | 'exact' | 'key'> {
  if (!/^[\p{Lu}{]/u.test(form)) return { form, exact: SOUND_KEY + form, key: SOUND_KEY + soundOf(form) };
  const [logogram, complement] = form.split(/-(?=\p{Ll})/u) as [string, string?];
  const pieces = piecesOf(logogram);
  return { form, exact: (complement ? [...pieces, soundOf(complement)] : pieces).join('-') };
}

function vocabulary(): Entry[] {
  return readList('hittite.tsv').flatMap(([citation = '', partOfSpeech = '', guideWord = '', listed]) => {
    const forms = listed?.split(' ') ?? [];
    // An Akkadogram is cited in normal form, and a god by a reading that is never spelt out.
    const normalised = partOfSpeech === 'DN' || (/^\p{Lu}+$/u.test(citation) && /-|^U₃/.test(listed ?? ''));
    return [...new Set([...(normalised ? [] : regularForms(citation, partOfSpeech)), ...forms])].map((form) => ({
      ...ROW,
      ...spelt(form),
      citation,
      guideWord,
      partOfSpeech,
      modelLabelled: true,
    }));
  });
}

function names(rows: readonly LemmaRow[]): Entry[] {
  return rows
    .filter(({ source, citation }) => source === 'hit_names' && /^\p{Lu}[\p{Ll}()]+$/u.test(citation))
    .flatMap(({ citation, partOfSpeech }) =>
      [...new Set([citation.replace(/[()]/g, ''), citation.replace(/\(\p{L}*\)/gu, '')])].map((form) => ({
        ...ROW,
        form,
        exact: NAME_KEY + form,
        key: NAME_KEY + soundOf(form),
        citation,
        guideWord: '1',
        partOfSpeech,
      })),
    );
}

export function hittiteEntries(rows: readonly LemmaRow[]): Entry[] {
  return vocabulary().concat(names(rows));
}
