/** One spelling for each word, whatever the edition's habits. The bundled weights are trained on exactly this. */
import { memoised } from '../../atf/memo';
import { spell } from '../../atf/spelling';
import type { Sign } from '../../atf/tree';
import { digitsOf } from '../../lexicon/numerals/digits';
import { figures } from '../../lexicon/numerals/rational';
import { isLost } from '../damage';

export const GAP = '…';

const table = (entries: string): Map<string, string> =>
  new Map(entries.split(/\s+/).map((entry) => entry.split('>') as [string, string]));

/** ORACC's long Sumerian readings, and the short ones of CDLI, which has most of the translated Sumerian. */
const SHORT_READINGS = table(`šag4>ša3 kug>ku3 ud>u4 zid>zi pad3>pa3 dug3>du10 dug4>du11 tud>tu sag9>sa6 til3>ti
  digir>dingir inana>inanna unug>unu sipad>sipa sagga>sanga aya2>a barag>bara2 id2>i7 zag>za3 ed3>e3 eden>edin
  kud>ku5 zig3>zi eridug>eridu gud>gu4 kur9>ku4 ezen>ezem geštug2>geštu2 dirig>diri gun2>gu2 kig2>kin gi6>ge6
  bisag>pisan larsam>larsa itud>iti itu>iti urud>uruda urudu>uruda urim5>uri5 urim2>uri2 zid2>zi3 kišib>kišib3
  taka4>tak4 gen7>gin7 giš>geš sud>su3 anzud2>anzu2 keše2>keš2`);

/** Logograms that editors of Akkadian name in more than one way. */
const LOGOGRAMS = table(`KUG>KU3 ŠAG4>ŠA3 GUD>GU4 ITU>ITI U4>UD GEŠ>GIŠ IRI>URU DIGIR>DINGIR IR3>ARAD ARAD2>ARAD
  ERIM>ERIN2 MI2>MUNUS PAB>PAP DU10>DUG3 DU11>DUG4 KAM2>KAM TUKU>TUK SIG2>SIKI GI6>GE6 ZI3>ZID2 URUDA>URUDU I7>ID2
  KIŠIB3>KIŠIB INANA>INANNA`);

const DETERMINATIVES = table(`1>m i>m diš>m p>m mi2>f munus>f sal>f dingir>d lu2v>lu2 geš>giš iri>uru itu>iti itud>iti
  i7>id2 urud>urudu uruda>urudu tu9>tug2 kam2>kam`);

/** Raised by some editors and joined with a hyphen by others. */
const PLURALS = /^(?:meš|me|hi|ha2|kam)$/;

/** The vocabulary has a piece for each character that is not matched here. */
const FOREIGN = /[^!-~šṣṭśŠṢṬŚʾ]/gu;

const plain = memoised(
  (reading) =>
    reading.replace(/[|[\]]|(?<=.)[@~][a-z\d]+/g, '').replace(FOREIGN, (character) => {
      const like = { ŋ: 'g', Ŋ: 'G', '×': 'x', ʿ: 'ʾ' }[character] ?? character.normalize('NFKD');
      return like.replace(FOREIGN, '') || (/\p{M}/u.test(character) ? '' : 'x');
    }),
  5000,
);

function readingOf(sign: Sign, sumerian: boolean): string {
  if (isLost(sign)) return GAP;
  const digits = sign.kind === 'number' && sign.qualifier && digitsOf([{ ...sign, role: 'syllable' }], false);
  const reading = digits && !digits.incomplete ? figures(digits.value) : plain(sign.reading).replace(/^0+(?=\d)/, '');
  if (sign.role !== 'determinative') return (sumerian ? SHORT_READINGS : LOGOGRAMS).get(reading) ?? reading;
  return DETERMINATIVES.get(reading.toLowerCase()) ?? reading.toLowerCase();
}

/** Logograms are joined by dots, except in a person's name, and all else by hyphens. */
function joinerOf(sign: Sign, last: Sign, isName: boolean): Sign['joiner'] {
  if (sign.role === 'determinative' || last.role === 'determinative')
    return sign.joiner && sign.joiner !== '+' ? '-' : '';
  if (sign.joiner === '/') return '/';
  if (sign.kind === 'number' && last.kind === 'number')
    return sign.joiner === '+' || sign.joiner === '-' ? sign.joiner : '.';
  return !isName && [last, sign].every(({ kind, reading }) => kind === 'number' || /^[A-ZŠṢṬŚ]/.test(reading))
    ? '.'
    : '-';
}

/** Any run of lost signs is one gap, and a phonetic complement is a plain syllable. */
export function compactSpelling(signs: readonly Sign[], sumerian: boolean): string {
  const spelt: Sign[] = [];
  let isName = false;
  for (const written of signs) {
    const sign = { ...written, reading: readingOf(written, sumerian), qualifier: undefined };
    const last = spelt.at(-1);
    if (sign.reading === GAP && last?.reading === GAP) continue;
    if (sign.role === 'complement' || sign.reading === GAP) sign.role = 'syllable';
    if (sign.role === 'determinative' && last && !sumerian && PLURALS.test(sign.reading))
      [sign.role, sign.reading] = ['logogram', sign.reading.toUpperCase()];
    isName ||= sign.role === 'determinative' && (sign.reading === 'm' || sign.reading === 'f');
    if (last) sign.joiner = joinerOf(sign, last, isName);
    spelt.push(sign);
  }
  return spell(spelt);
}
