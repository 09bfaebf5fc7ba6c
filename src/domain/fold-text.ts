/** The marks that Unicode splits off a letter, as a pattern that both JavaScript and PostgreSQL read. */
export const ACCENTS = '[\\u0300-\\u036f]';

/** Characters that have no accent to split off, and what people type in their place. */
export const PLAIN_SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ĳ: 'ij',
  ﬁ: 'fi',
  ﬂ: 'fl',
  ð: 'd',
  đ: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  ŀ: 'l',
  ø: 'o',
  ς: 'σ',
  '’': "'",
};

/** The form in which searches compare texts: "Müller", "MULLER" and "muller" all give "muller". */
export function foldText(text: string): string {
  const bare = text.toLowerCase().normalize('NFD').replace(new RegExp(ACCENTS, 'g'), '').normalize('NFC');
  return Array.from(bare, (character) => PLAIN_SPELLINGS[character] ?? character).join('');
}
