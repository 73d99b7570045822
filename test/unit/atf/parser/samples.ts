import { check } from '../../../../server/src/atf/checks/check';
import { parse } from '../../../../server/src/atf/parse';
import { signCheck } from '../../../../server/src/lexicon/sign-check';

export const ORACC = '&X000001 = Test\n#project: demo\n#atf: lang akk\n#atf: use unicode\n';
export const CDLI = '&P900001 = Test\n#atf: lang sux\n';

export const LETTER = `&X000001 = A letter
#project: demo
#atf: lang akk-x-neoass
#atf: use unicode
#atf: use mylines
#link: def A = demo:Q900001 = A composite
@tablet
@obverse
1. a-na LUGAL be-li₂-[ia]
#lem: ana[to]PRP; šarri[king]N; bēlīya[lord]N
2. ARAD-ka {m}ba-ni-i#
\tu₃ ŠEŠ-šu₂^1^
#note: ^1^ Perhaps @i{ahu}.
>> A 2
$ single ruling
3. 5(diš) UDU-MEŠ [x x] ⸢ša⸣ <ina> E₂.GAL
@reverse
$ beginning broken
1'. %sux lugal-e e₂ mu-du₃
== %akk šar-ru E₂ i-pu-uš
2'. [...] ($blank$) |KA×A| x

@translation labeled en project

@(o 1 - o 2) To the king, my lord: your servant Bani
\tand his brother.

@(o 3) Five sheep of the @?palace?@.

@label r 1'
The king built a house.
`;

export const ACCOUNT = `&P900001 = An account
#atf: lang sux
@tablet
@obverse
@column 1
1. 3(u) 2(disz) udu niga
#tr.en: 32 fattened sheep,
2. ki ur-{d}szul-pa-e3#-ta
$ blank space
@reverse
1. [mu] {d}szu-{d}suen lugal
@seal 1
1. lu2-{d}inanna
`;

export const FRAGMENT = `@obverse
1'. [... š]a₂/t]a ina IGI ($___$) 3 KUŠ₃
#note: Read @i{ša}.
// F X.1 o 3
2'. %sux °x\\lugal° [x &] %akk a-me-l[u]
#tr.en.(o 3'): A man
3'. {d}+EN ø
$ end of side
`;

export const problemsOf = (source: string, options = {}) => check(parse(source, options), { signs: signCheck });
export const textLines = (source: string) =>
  parse(source).texts.flatMap(({ lines }) => lines.filter((line) => line.kind === 'text'));
