import type { Protocol } from '../../../contract/protocol.ts';

const PREFIX = 'protocolDraft:';
const PRODUCT_KEY = 'baselineProtocol';

const keyOf = (email: string, statusId = ''): string => `${PREFIX}${email}:${statusId}`;

/** Lists the groups of fields, each with a key that stays the same when the list of test cases changes. */
function groupsOf(protocol: Protocol): [string, Record<string, unknown>][] {
  const perCase = (chapter: 'results' | 'appendix'): [string, Record<string, unknown>][] =>
    protocol[chapter].map((entry) => [`${chapter}.${entry.testCase}`, entry]);
  return [
    ['', protocol],
    ['testInfo', protocol.testInfo],
    ['contact', protocol.contact],
    ...perCase('results'),
    ...perCase('appendix'),
  ];
}

/** Only what differs from the pre-filled protocol is kept, so that results stay current when tests are run again. */
export function saveDraft(email: string, statusId: string, prefilled: Protocol, values: Protocol): void {
  const original = new Map(groupsOf(prefilled));
  const changes = groupsOf(values).flatMap(([group, fields]) =>
    Object.entries(fields).flatMap(([name, value]) =>
      typeof value === 'string' && value !== (original.get(group)?.[name] ?? '') ? [[group, name, value]] : [],
    ),
  );
  if (changes.length > 0) localStorage.setItem(keyOf(email, statusId), JSON.stringify(changes));
  else clearDraft(email, statusId);
}

export function withDraft(email: string, statusId: string, prefilled: Protocol): Protocol {
  const protocol = structuredClone(prefilled);
  const groups = new Map(groupsOf(protocol));
  const changes: [string, string, string][] = JSON.parse(localStorage.getItem(keyOf(email, statusId)) ?? '[]');
  for (const [group, name, value] of changes) Object.assign(groups.get(group) ?? {}, { [name]: value });
  return protocol;
}

/**
 * Returns `wanted` with an empty string for each field that only `present` has. The form would replace a missing value
 * with the field's initial value.
 */
export function withBlanks(wanted: Protocol, present: Protocol): Protocol {
  const protocol = structuredClone(wanted);
  const typed = new Map(groupsOf(present));
  for (const [group, fields] of groupsOf(protocol)) for (const name in typed.get(group)) fields[name] ??= '';
  return protocol;
}

export function clearDraft(email: string, statusId: string): void {
  localStorage.removeItem(keyOf(email, statusId));
}

const draftKeys = (email: string): string[] => Object.keys(localStorage).filter((key) => key.startsWith(keyOf(email)));

export function hasDrafts(email: string): boolean {
  return draftKeys(email).length > 0;
}

export function clearDrafts(email: string): void {
  for (const key of draftKeys(email)) localStorage.removeItem(key);
  sessionStorage.removeItem(PRODUCT_KEY);
}

/** Lets the page show the product name immediately after a reload. */
export function rememberProduct(productName: string, productVersion: string): void {
  sessionStorage.setItem(PRODUCT_KEY, JSON.stringify({ productName, productVersion }));
}

export function rememberedProduct(): { productName: string; productVersion: string } | null {
  return JSON.parse(sessionStorage.getItem(PRODUCT_KEY) ?? 'null');
}
