// Damages a pack at random. It knows nothing of the kinds of fault, so it measures what the list of kinds cannot.
import type { Pack, SeededRandom } from './generate-faults.ts';

const FIELDS = ['productCode', 'batchId', 'expiryDate', 'serialNumber'] as const;
const CHARACTERS = `${String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index))}äßéñ½§`;

function edit(value: string, random: SeededRandom): string {
  const kind = random.pick(['insert', 'delete', 'replace', 'swap'] as const);
  const at = random.below(value.length + { insert: 1, delete: 0, replace: 0, swap: -1 }[kind]);
  const middle = {
    insert: random.pick(CHARACTERS) + value.slice(at, at + 2),
    delete: value.charAt(at + 1),
    replace: random.pick(CHARACTERS) + value.charAt(at + 1),
    swap: value.charAt(at + 1) + value.charAt(at),
  }[kind];
  return value.slice(0, at) + middle + value.slice(at + 2);
}

/** The pack after this many edits, in the serial number alone or in any fields. It always differs from the label. */
export function withRandomEdits(label: Pack, count: number, where: 'serial' | 'anywhere', random: SeededRandom): Pack {
  const pack = { ...label };
  for (let done = 0; done < count; done += 1) {
    const field = where === 'serial' ? 'serialNumber' : random.pick(FIELDS);
    pack[field] = edit(pack[field], random);
  }
  return FIELDS.some((field) => pack[field] !== label[field]) ? pack : withRandomEdits(label, count, where, random);
}
