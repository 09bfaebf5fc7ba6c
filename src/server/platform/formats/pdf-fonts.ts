import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';

// pdfkit's own fonts cannot show Polish, Greek and Cyrillic.
// Fonts are passed as bytes. With a path, pdfkit parses the font again for each cell of a table.
const readFont = (name: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`));
export const FONTS = {
  regular: readFont('DejaVuSans'),
  bold: readFont('DejaVuSans-Bold'),
  mono: readFont('DejaVuSansMono'),
};
export type FontName = keyof typeof FONTS;

const NOT_ASCII = /[^\t\n -~]/gu;
const opened: Partial<Record<FontName, Font>> = {};

function hasCharacter(name: FontName, character: string): boolean {
  opened[name] ??= create(FONTS[name]) as Font;
  return opened[name].hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

/** The regular font has the most characters, so it stands in for the others. */
export function fontFor(text: string, wanted: FontName): FontName {
  return (text.match(NOT_ASCII) ?? []).every((character) => hasCharacter(wanted, character)) ? wanted : 'regular';
}

/** A character that the font lacks would be an empty box. It is written as its Unicode number, such as [U+4E2D]. */
export function printable(text: string): string {
  return text.replace(NOT_ASCII, (character) =>
    hasCharacter('regular', character)
      ? character
      : `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`,
  );
}
