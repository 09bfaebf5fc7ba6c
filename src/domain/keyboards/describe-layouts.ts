import { isMismatch, isUs, type LayoutPair } from './key-maps.ts';
import { LAYOUTS, type Layout } from './layout-table.ts';

const fullName = ({ name, variant }: Layout): string => (variant ? `${name} (${variant})` : name);

/** Scanners are delivered with the US layout, and computers mostly have that of their country. */
function likelihood({ scanner, computer }: LayoutPair, countries: readonly string[]): number {
  function ofCountry(layout: Layout): number {
    const place = countries.findIndex((country) => layout.countries.includes(country));
    return place < 0 ? 0 : 1 + 1 / (place + 2);
  }
  const rarity = (LAYOUTS.indexOf(scanner) + LAYOUTS.indexOf(computer)) / (LAYOUTS.length * 100);
  const ofUs = (isUs(scanner) ? 3 : 0) + (isUs(computer) ? 1 : 0);
  return ofUs + 1.5 * ofCountry(computer) + 0.5 * ofCountry(scanner) - rarity;
}

/** Each name once, in its likeliest variant, and without the name of the first pair. */
function otherNames(pairs: LayoutPair[], side: keyof LayoutPair): string[] {
  const layouts = pairs.map((pair) => pair[side]);
  return layouts
    .filter(({ name }, index) => layouts.findIndex((layout) => layout.name === name) === index)
    .slice(1)
    .map(fullName);
}

/** Names the likeliest pair first, and then the other layouts that fit. `countries` has the likeliest first. */
export function describeLayouts(fitting: readonly LayoutPair[], countries: readonly string[]): string {
  const pairs = fitting
    .filter(isMismatch)
    .map((pair) => ({ pair, weight: likelihood(pair, countries) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ pair }) => pair);
  const [first] = pairs;
  if (!first) return '';
  const withSame = (side: keyof LayoutPair): LayoutPair[] => pairs.filter((pair) => pair[side] === first[side]);
  const computers = isUs(first.computer) ? [] : otherNames(withSame('scanner'), 'computer');
  const scanners = isUs(first.scanner) ? [] : otherNames(withSame('computer'), 'scanner');
  const isReversible = pairs.some(({ scanner, computer }) => scanner === first.computer && computer === first.scanner);
  return [
    `Most likely, the scanner is set to ${fullName(first.scanner)}, the computer to ${fullName(first.computer)}.`,
    isReversible && 'It can also be the other way round.',
    computers.length > 0 && `These layouts of the computer fit too: ${computers.join(', ')}.`,
    scanners.length > 0 && `These layouts of the scanner fit too: ${scanners.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
