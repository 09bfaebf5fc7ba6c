import { and, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { ACCENTS, foldText, PLAIN_SPELLINGS } from '../../../domain/fold-text.ts';

/** The Latin, Greek and Cyrillic letters all come before this code point. */
const END_OF_ALPHABETS = 0x2000;
const LETTER_PAIRS = Object.values(PLAIN_SPELLINGS).filter((plain) => plain.length > 1);
const PAIR_OR_CHARACTER = new RegExp(`${LETTER_PAIRS.join('|')}|.`, 'gsu');

/** For each plain letter or pair of letters, the characters that stand for it: "u" has U, ü, Ü, ù and more. */
function listVariants(): Map<string, string> {
  const alphabets = Array.from({ length: END_OF_ALPHABETS }, (_, code) => String.fromCodePoint(code));
  const variants = new Map<string, string>();
  for (const character of new Set([...alphabets, ...Object.keys(PLAIN_SPELLINGS)])) {
    const plain = foldText(character);
    if (plain === character) continue;
    // The first letter of a pair is enough, so that a half-typed "stras" finds "Straße".
    for (const key of new Set([plain, plain.charAt(0)])) variants.set(key, (variants.get(key) ?? '') + character);
  }
  return variants;
}

const VARIANTS = listVariants();

function patternOf(plain: string): string {
  const variants = VARIANTS.get(plain) ?? '';
  return LETTER_PAIRS.includes(plain)
    ? `(?:${[...plain].map(patternOf).join('')}|[${variants}])`
    : `[${plain.replace(/[\\\]^[-]/, '\\$&')}${variants}]${ACCENTS}*`;
}

/**
 * Matches the rows in which each typed word occurs in one of the columns, whatever its case and accents.
 * Without a word, it gives no condition.
 * The pattern lists every form of each letter, so the database's locale has no effect and no row has to be converted.
 */
export function containsText(columns: SQLWrapper[], typed: string | undefined): SQL | undefined {
  const text = sql`concat_ws(' ', ${sql.join(columns, sql`, `)})`;
  const words = new Set(foldText(typed ?? '').match(/\S+/g));
  return and(...[...words].map((word) => sql`${text} ~ ${word.replace(PAIR_OR_CHARACTER, patternOf)}`));
}

/** The capitals of Greek and Cyrillic, and of the letters with a plain spelling. `lower` knows them only in some locales. */
const CAPITALS = 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯẞÆŒÞĲÐĐĦŁĿØ';

/** `foldText` in SQL, for a generated column. It is too slow to run on each row of a search. */
export function folded(column: SQLWrapper): SQL {
  const bare = sql`normalize(regexp_replace(normalize(${column}, NFD), ${ACCENTS}, '', 'g'), NFC)`;
  const lower = sql`translate(lower(${bare} collate "C"), ${CAPITALS}, ${CAPITALS.toLowerCase()})`;
  return Object.entries(PLAIN_SPELLINGS)
    .reduce((text, [character, plain]) => sql`replace(${text}, ${character}, ${plain})`, lower)
    .inlineParams();
}
