const NAMES = new Map(
  Object.entries({
    sux: 'Sumerian',
    'sux-x-emegir': 'Sumerian',
    'sux-x-emesal': 'Emesal Sumerian',
    'sux-x-syllabic': 'Syllabic Sumerian',
    'sux-x-udgalnun': 'UD.GAL.NUN Sumerian',
    akk: 'Akkadian',
    'akk-x-earakk': 'Early Akkadian',
    'akk-x-oldakk': 'Old Akkadian',
    'akk-x-ur3akk': 'Ur III Akkadian',
    'akk-x-oldass': 'Old Assyrian',
    'akk-x-midass': 'Middle Assyrian',
    'akk-x-neoass': 'Neo-Assyrian',
    'akk-x-oldbab': 'Old Babylonian',
    'akk-x-obperi': 'Peripheral Old Babylonian',
    'akk-x-midbab': 'Middle Babylonian',
    'akk-x-mbperi': 'Peripheral Middle Babylonian',
    'akk-x-neobab': 'Neo-Babylonian',
    'akk-x-ltebab': 'Late Babylonian',
    'akk-x-stdbab': 'Standard Babylonian',
    'akk-x-conakk': 'Conventional Akkadian',
    hit: 'Hittite',
    elx: 'Elamite',
    peo: 'Old Persian',
    uga: 'Ugaritic',
    arc: 'Aramaic',
    grc: 'Greek',
    egy: 'Egyptian',
    xhu: 'Hurrian',
    xur: 'Urartian',
    xht: 'Hattic',
    xlu: 'Cuneiform Luwian',
    hlu: 'Hieroglyphic Luwian',
    plq: 'Palaic',
    xco: 'Chorasmian',
    qpc: 'Proto-cuneiform',
    qpe: 'Proto-Elamite',
    qeb: 'Eblaite',
    qam: 'Amorite',
    qca: 'Canaanite',
    qka: 'Kassite',
    qcu: 'Undetermined cuneiform',
    qur: 'Urartian',
    qpn: 'Proper names',
  }),
);

/** The short codes of shifts, which `#atf: lang` takes too. */
export const SHORT_CODES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    s: 'sux',
    eg: 'sux',
    e: 'sux-x-emesal',
    es: 'sux-x-emesal',
    sy: 'sux-x-syllabic',
    syl: 'sux-x-syllabic',
    u: 'sux-x-udgalnun',
    a: 'akk',
    eakk: 'akk-x-earakk',
    oakk: 'akk-x-oldakk',
    ur3akk: 'akk-x-ur3akk',
    oa: 'akk-x-oldass',
    ma: 'akk-x-midass',
    na: 'akk-x-neoass',
    ob: 'akk-x-oldbab',
    mb: 'akk-x-midbab',
    nb: 'akk-x-neobab',
    lb: 'akk-x-ltebab',
    sb: 'akk-x-stdbab',
    ca: 'akk-x-conakk',
    h: 'hit',
    x: 'qcu',
    n: 'akk-949',
    akkgrc: 'akk-200',
    suxgrc: 'sux-200',
  }),
);

export const LANGUAGE_TAGS: readonly string[] = [...NAMES.keys()];

const SCRIPT = /-\d{3}$/;
const ALPHABETIC = new Set(['arc', 'grc', 'egy', 'xco']);

/** The full tag for a short code or a tag, such as `akk-x-neoass` for `na`; undefined when ATF has no such language. */
export function fullTag(code: string): string | undefined {
  const slash = code.indexOf('/');
  const name = slash < 0 ? code : code.slice(0, slash);
  const tag = SHORT_CODES.get(name) ?? name;
  const plain = tag.replace(SCRIPT, '');
  if (!NAMES.has(plain)) return undefined;
  if (slash < 0) return tag;
  return code.endsWith('/n') ? `${plain}-949` : plain;
}

/** `akk` for `akk-x-neoass`. */
export function baseLanguage(tag: string): string {
  const full = SHORT_CODES.get(tag) ?? tag;
  const hyphen = full.indexOf('-');
  return hyphen < 0 ? full : full.slice(0, hyphen);
}

export function languageName(tag: string): string {
  const full = (SHORT_CODES.get(tag) ?? tag).replace(SCRIPT, '');
  return NAMES.get(full) ?? NAMES.get(baseLanguage(full)) ?? tag;
}

/** Whether text in the language is words in an alphabet, not signs. */
export function isAlphabetic(tag: string): boolean {
  return SCRIPT.test(tag) || ALPHABETIC.has(baseLanguage(tag));
}
