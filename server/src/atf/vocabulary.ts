import type { TagLine } from './tree';

export interface Tag {
  readonly level: TagLine['level'];
  /** What follows the name: a placeholder such as `N`, in square brackets when optional. */
  readonly argument: string;
  readonly description: string;
}

const tags = (level: Tag['level'], rows: Record<string, string>): [string, Tag][] =>
  Object.entries(rows).map(([usage, description]) => {
    const [name, ...argument] = usage.split(' ');
    return [name!, { level, argument: argument.join(' '), description }];
  });

/** The `@` tags by name. */
export const TAGS: ReadonlyMap<string, Tag> = new Map([
  ...tags('object', {
    tablet: 'A clay tablet',
    envelope: 'The envelope of a tablet',
    prism: 'A prism',
    bulla: 'A bulla',
    'object NAME': 'Any other object, such as a cone or a seal',
  }),
  ...tags('surface', {
    obverse: 'The front',
    reverse: 'The back',
    left: 'The left edge',
    right: 'The right edge',
    top: 'The top edge',
    bottom: 'The bottom edge',
    side: 'A side',
    'edge [LETTER]': 'An edge',
    'face LETTER': 'A face of a prism',
    'surface NAME': 'Any other surface',
    'seal N': 'A seal impression',
    'docket [N]': 'A docket',
  }),
  ...tags('column', { 'column N': 'A column, numbered in Arabic digits' }),
  ...tags('fragment', {
    'fragment NAME': 'A fragment that does not join',
    'cfragment NAME': 'A fragment of a composite',
  }),
  ...tags('heading', { 'h1 TEXT': 'A heading', 'h2 TEXT': 'A subheading', 'h3 TEXT': 'A third-level heading' }),
  ...tags('discourse', {
    body: 'The body of the text',
    catchline: 'The first line of the next tablet',
    colophon: 'The colophon',
    date: 'The date formula',
    linecount: 'The scribe’s count of lines',
    sealings: 'The sealings',
    signature: 'A signature',
    signatures: 'The signatures',
    summary: 'The summary or total',
    witnesses: 'The list of witnesses',
  }),
  ...tags('type', {
    transliteration: 'The text of one object (the default)',
    composite: 'A text put together from several witnesses',
    'score TYPE MODE': 'A composite with its witnesses under each line',
  }),
  ...tags('division', {
    'div TYPE [N]': 'A division of a composite, closed by @end',
    'm =KIND [TEXT]': 'A milestone, such as @m=division paragraph 1',
    variants: 'Alternative passages, closed by @endvariants',
    variant: 'One of the alternative passages',
    'include ID = NAME': 'Brings in another text',
    'referto ID = NAME': 'Points to another text',
  }),
  ...tags('end', { 'end TYPE': 'Closes a @div or a translation', endvariants: 'Closes @variants' }),
  ...tags('translation', {
    'translation STYLE LANGUAGE CODE': 'Starts a translation, such as @translation labeled en project',
    'transtype STYLE': 'Changes the style of a translation',
    'label LABEL': 'The lines that the next paragraph translates',
    'unit N': 'A unit of a unitary translation',
    'span LABEL': 'The lines that a unit translates',
    'note TEXT': 'A note to a translation',
  }),
]);

const described = (rows: Record<string, string>): ReadonlyMap<string, string> => new Map(Object.entries(rows));

/** The `#name:` lines. `tr` also stands for `tr.de` and the like. */
export const PROTOCOLS = described({
  project: 'The ORACC project, such as saao/saa01',
  atf: 'The language (lang) or an option (use)',
  link: 'Relates this text to another: def, source or parallel',
  key: 'A named property of the text',
  lemmatizer: 'Limits lemmatising to some fields, or stops it',
  version: 'The version of the edition',
  bib: 'Bibliography',
  lem: 'The lemmas of the line above, one a word',
  tr: 'The translation of the line above',
  note: 'A published note',
  var: 'An informal variant',
  psu: 'A phrase for the lemmatiser',
  etcsl: 'The line’s number in ETCSL',
  etcsri: 'Data of the ETCSRI project',
  eid: 'An external identifier',
  cfy: 'Settings for showing cuneiform',
  basket: 'The basket in the repository',
  syntax: 'A setting of the syntax analyser',
});

/** What may follow `#atf: use`. */
export const OPTIONS = described({
  unicode: 'Text lines are Unicode (ša₂), not ASCII (sza2)',
  legacy: 'Allows accents, ḫ and brackets inside signs',
  mylines: 'Keeps your line numbers',
  math: 'Allows bare numbers and dotted sexagesimals',
  lexical: 'Allows the field marks of lexical lists',
  bilingual: 'A free-standing = separates two languages',
  'alignment-groups': 'Aligns groups of words between streams',
  lemconv: 'Converts lemmas while processing',
  cuneiform: 'Shows cuneiform when published',
});

export interface StateWord {
  readonly slot: 'qualification' | 'extent' | 'scope' | 'state' | 'ruling' | 'other';
  readonly description: string;
}

const slot = (name: StateWord['slot'], words: string, description: string): [string, StateWord][] =>
  words.split(' ').map((word) => [word, { slot: name, description }]);

/** The words of a strict `$` line: `$ [qualification] [extent] [scope] state`. */
export const STATE_WORDS: ReadonlyMap<string, StateWord> = new Map([
  ...slot('qualification', 'at least most about', 'How exact the extent is'),
  ...slot('extent', 'n several some rest start beginning middle end all of', 'How much, or which part'),
  ...slot('scope', 'tablet envelope prism bulla fragment object', 'The object'),
  ...slot('scope', 'obverse reverse left right top bottom edge surface side', 'The surface'),
  ...slot('scope', 'column columns line lines case cases space', 'What the extent counts'),
  ...slot('scope', 'seal sealing docket', 'A seal impression or docket'),
  ...slot('state', 'blank', 'Never inscribed'),
  ...slot('state', 'broken missing lacuna', 'Broken away'),
  ...slot('state', 'effaced illegible damaged', 'There, but not readable'),
  ...slot('state', 'traces', 'Only traces remain'),
  ...slot('state', 'erased', 'Erased by the scribe'),
  ...slot('ruling', 'single double triple ruling', 'A ruled line'),
  ...slot('other', 'impression', 'A seal impression'),
]);
