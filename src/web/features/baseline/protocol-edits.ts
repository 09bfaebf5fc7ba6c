import { get, set } from 'react-hook-form';
import type { ProtocolDraft } from '../../../contract/baseline.ts';
import {
  APPENDIX_FIELDS,
  CONTACT_FIELDS,
  type Protocol,
  RECOMMENDATION_FIELDS,
  RESULT_FIELDS,
  TEST_INFO_FIELDS,
} from '../../../contract/protocol.ts';

/**
 * The fields that the tester has touched, by their ids. All other fields follow the server's draft.
 * Null marks a field that was reset: it ignores the text of the previous submission.
 */
export type Edits = Record<string, string | null>;

export type Section = keyof Protocol;

type Prefilled = Pick<ProtocolDraft, 'protocol' | 'untouched'>;

interface Field {
  /** The place in the form, such as `results.0.tester`. */
  path: string;
  /** Stays the same when the list of test cases changes, such as `results.G110.tester`. */
  id: string;
}

function fieldsOf(protocol: Protocol): Field[] {
  const group = (fields: object, path: string, id = path): Field[] =>
    Object.keys(fields).map((name) => ({ path: path + name, id: id + name }));
  const perCase = (section: 'results' | 'appendix', fields: object): Field[] =>
    protocol[section].flatMap(({ testCase }, index) =>
      group(fields, `${section}.${index}.`, `${section}.${testCase}.`),
    );
  return [
    ...group(TEST_INFO_FIELDS, 'testInfo.'),
    ...(protocol.answers ?? []).map(({ id }, index) => ({ path: `answers.${index}.answer`, id: `answers.${id}` })),
    ...group(CONTACT_FIELDS, 'contact.'),
    ...perCase('results', RESULT_FIELDS),
    ...group(RECOMMENDATION_FIELDS, ''),
    ...perCase('appendix', APPENDIX_FIELDS),
  ];
}

/** Every field gets a string, because the form would replace a missing value with the field's first value. */
export function applyEdits({ protocol, untouched }: Prefilled, edits: Edits): Protocol {
  const values = structuredClone(protocol);
  for (const { path, id } of fieldsOf(protocol))
    set(values, path, edits[id] ?? get(edits[id] === null ? untouched : protocol, path, ''));
  return values;
}

/** A field that is changed back to the server's value follows the server again. */
export function withEdit({ protocol }: Prefilled, edits: Edits, path: string, value: string): Edits {
  const id = fieldsOf(protocol).find((field) => field.path === path)?.id;
  if (!id) return edits;
  const { [id]: _replaced, ...others } = edits;
  return value === get(protocol, path, '') ? others : { ...others, [id]: value };
}

/** Returns some sections, or else the whole protocol, to the values from the profile and the log. */
export function withReset({ protocol, untouched }: Prefilled, edits: Edits, sections?: Section[]): Edits {
  const isReset = (id: string): boolean => sections?.some((section) => id.split('.')[0] === section) ?? true;
  const carriedOver = fieldsOf(protocol).filter(
    ({ id, path }) => isReset(id) && get(protocol, path, '') !== get(untouched, path, ''),
  );
  return Object.fromEntries([
    ...Object.entries(edits).filter(([id]) => !isReset(id)),
    ...carriedOver.map(({ id }) => [id, null]),
  ]);
}
