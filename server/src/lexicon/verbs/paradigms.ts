/**
 * The stems and tenses of the Akkadian verb, as templates without the personal prefix. Digits are radicals, a vowel
 * in brackets drops before an ending that starts with a vowel, `+` doubles the consonant before it there, and `:`
 * lengthens the prefix's vowel. The other marks are those of sounds.ts. Alternatives are parted by `|`, and one that
 * ends in `?` is rarer.
 */

export type Stem = 'G' | 'Gt' | 'Gtn' | 'D' | 'Dt' | 'Dtn' | 'Š' | 'Št' | 'Štn' | 'ŠD' | 'N' | 'Ntn';

export const TENSES = ['preterite', 'present', 'perfect', 'imperative', 'stative', 'infinitive', 'participle'] as const;
export type Tense = (typeof TENSES)[number];

/** A row has a template for each tense, in the order of `TENSES`; `-` is none. A leading `u` asks for u-prefixes. */
export type Paradigm = Readonly<Partial<Record<Stem, string>>>;

export const STRONG: Paradigm = {
  G: '12V3 1a22V3 1ta2(V)3 1V2(V)3 1a2(i)3 1a2ā3 1ā2(i)3',
  Gt: '1ta2(V)3 1ta22V3 1tat2V3 1it2V3 1it2u3 1it2u3 mu1ta2(i)3',
  Gtn: '1ta22V3 1tana22V3 1tata22V3 1ita22V3 1ita22u3 1ita22u3 mu1ta22i3',
  D: 'u1a22i3 u1a22a3 u1ta22i3 1u22i3|1a22i3? 1u22u3|1a22u3? 1u22u3|1a22u3? mu1a22i3',
  Dt: 'u1ta22i3 u1ta22a3|u1tata22a3? u1tata22i3 1uta22i3 - 1uta22u3 mu1ta22i3',
  Dtn: '- u1tana22a3 - - - - -',
  Š: 'uša12i3 uša12a3 ušta12i3 šu12i3|ša12i3? šu12u3|ša12u3? šu12u3|ša12u3? muša12i3',
  Št: 'ušta12i3 ušta12a3|ušta1a22a3 uštata12i3 šuta12i3 šuta12u3 šuta12u3 mušta12i3',
  Štn: '- uštana12a3 - - - - -',
  ŠD: 'uš1a22i3 uš1a22a3 - - - - muš1a22i3',
  N: '11a2(V)3 11a22V3 tta12V3 na12i3 na12u3 na12u3 mu11a2(i)3',
  Ntn: 'tta12V3 ttana12V3 - ita12V3 - ita12u3 mutta12i3',
};

/** What roots with a first aleph have besides the strong forms. */
export const FIRST_ALEPH: Paradigm = {
  G: '- - - a2(V)3 - - -',
  Š: 'ušē2i3? uša22a3|ušē2a3? uštē2i3? - - - -',
  N: '- - ttan2V3 nan2i3 nan2u3 nan2u3 -',
  Ntn: '- ttanan2V3 - - - - -',
};

/** What roots with a first n have besides. */
export const FIRST_N: Paradigm = {
  G: '- - - V2(V)3? - - -',
  Gtn: '- - - ita22V3 - ita22u3 -',
};

/** What roots with a first w have besides those with a first aleph. */
export const FIRST_W: Paradigm = {
  G: 'u:2(i)3 u22V3 tta2(V)3|ttu2(i)3|t2a3? 2i3 - - -',
  Gt: 'tta2(V)3 tta22V3 - ta2(V)3 - - -',
  Gtn: 'tta22V3 ttana22V3 - ita22V3 - ita22u3 mutta22i3',
  Š: 'ušē2i3|ušū2i3? uše22a3|ušē2a3 uštē2i3 šē2i3 šē2u3 šē2u3 mušē2i3',
  Št: 'uštē2i3 ušte22a3 - - - - -',
  Štn: '- uštene22a3 - - - - -',
};

/** `U` is the root's own long vowel, and `Y` the same vowel when short. */
export const HOLLOW: Paradigm = {
  G: '1U3 1â3+|1U3+|1Ya3 1tU3 1U3 1ī3|1â3? 1â3|1iā3? 1āʾi3',
  Gtn: '1taʾʾV3 1tanâ3+|1tanU3+ - - - 1itaʾʾu3 -',
  D: 'u1ī3+ u1â3+ u1tī3+ 1ī3+ 1ū3+ 1ū3+ mu1ī3+',
  Dt: '- u1tâ3+ u1tatī3+ - - - -',
  Dtn: '- u1tanâ3+ - - - - -',
  Š: 'uš1ī3+ uš1â3+ ušta1ī3+ šu1ī3+ šu1ū3+ šu1ū3+ muš1ī3+',
  N: '11ī3 11â3+ - - - - -',
};

export const FOUR_RADICALS: Paradigm = {
  N: '11a23V4 11a2a33V4 tta1a23V4 na1a23i4 na1a23u4 na1a23u4 mu11a23i4',
  Ntn: '- ttana12a33V4 - - - - mutta12a33i4',
  Š: 'uš1a23i4 uš1a2a33a4|uš1a23a4 ušta1a23i4 šu1a23i4 šu1a23u4 šu1a23u4 muš1a23i4',
};

const STAND: Paradigm = {
  G: 'zziz zzaz+ ttaz(i)z|ttašiz|ttit(i)z iziz|itiz nazuz+|ušuz+ izuzz|ušuzz|uzuzz muzziz',
  Gtn: 'ttazzaz ttanazzaz - - - - -',
  Š: 'ušziz|ušazziz ušzaz+|ušazzaz uštaziz|uštazziz šuziz|šazziz šuzuz+ šuzuzz mušziz',
};

const KNOW: Paradigm = { G: ':de|udV - - - - - -', D: 'uweddi|uddi uweddV|uddV - - - - -' };

/** Forms that no rule gives, by citation form. They come on top of those that the rules do give. */
export const IRREGULAR: ReadonlyMap<string, Paradigm> = new Map([
  ['izuzzu', STAND],
  ['uzuzzu', STAND],
  ['ušuzzu', STAND],
  ['edû', KNOW],
  ['idû', KNOW],
  ['wadû', KNOW],
  [
    'alāku',
    {
      G: 'llik - ttal(a)k - - - -',
      Gt: 'ttal(a)k ttallak - atlak - atluk -',
      Gtn: 'ttallak ttanallak - atallak - atalluk muttallik',
    },
  ],
  ['nadānu', { G: 'ddinn? ddan+ ttann|ttid(i)n din|binn? - - -' }],
  ['tadānu', { G: 'ddin|ddinn? ddVn+ ttid(i)n|ttann|ttad(i)n din - - -' }],
  ['našû', { G: '- - ttaṣV|ttaṣṣV iṣṣV naṣṣV - -' }],
  ['abātu', { N: 'nnab(i)t nnabbit ttābit - - - munnab(i)t' }],
  ['itūlu', { G: 'ttīl ttâl+ ttatīl itīl utūl itūl|utūl -' }],
  ['bitrû', { Gt: 'bterrV bterrV - - - bitrV -', Št: 'uštabrV uštabarrV - šutabrV šutabrV šutabrV muštabrV' }],
  ['šukênu', { Š: 'uškēn+|uškaʾʾin uškên+ uštakēn+|uštakaʾʾin šukēn - šukên muškēn' }],
  ['šupêlu', { Š: 'ušpēl+ ušpêl+ uštepēl+ - - šupêl mušpēl' }],
  ['mēlulu', { G: 'mmelil mmellil - - - mēlul mummellil' }],
  ['utnēnu', { Dt: 'utnēn+ utnēn+|utnennen - - - utnēn mutnenn' }],
  ['utlellû', { Dt: 'utlellV utlellV - utlellV - utlellV mutlellV' }],
]);
