// Keeps the drafts of online protocols in the browser. All tabs read and write the same entry.
import { z } from 'zod';
import type { Edits } from './protocol-edits.ts';

const PREFIX = 'protocolDraft:';
const PRODUCT_KEY = 'baselineProtocol';

export interface DraftId {
  userId: string;
  statusId: string;
}

const keyOf = (owner: string, statusId = ''): string => `${PREFIX}${owner}:${statusId}`;

const editsById = z.record(z.string(), z.string().nullable());

/** The form of a draft that is stored under an e-mail address. Its times are in UTC, without an offset. */
const editsInList = z
  .array(z.tuple([z.string(), z.string(), z.string()]))
  .transform((list) =>
    Object.fromEntries(
      list.map(([group, name, value]) => [
        group ? `${group}.${name}` : name,
        value && ['testedAt', 'testDate', 'systemDate'].includes(name) ? `${value.slice(0, 16)}:00Z` : value,
      ]),
    ),
  );

function read(key: string): Edits {
  try {
    return editsById.or(editsInList).parse(JSON.parse(localStorage.getItem(key) ?? '{}'));
  } catch {
    return {};
  }
}

/** Includes an entry under any e-mail address, since that may have changed. A baseline has only one supplier. */
function keysOfDraft({ userId, statusId }: DraftId): string[] {
  const underAddress = Object.keys(localStorage).filter(
    (key) => key.startsWith(PREFIX) && key.includes('@') && key.endsWith(`:${statusId}`),
  );
  return [...underAddress, keyOf(userId, statusId)];
}

export function readDraft(id: DraftId): Edits {
  return Object.assign({}, ...keysOfDraft(id).map(read));
}

export function saveDraft(id: DraftId, edits: Edits): void {
  const kept = Object.keys(edits).length > 0 && keyOf(id.userId, id.statusId);
  if (kept) localStorage.setItem(kept, JSON.stringify(edits));
  for (const key of keysOfDraft(id)) if (key !== kept) localStorage.removeItem(key);
}

/** `owners` are the id and the e-mail addresses of one user. */
function keysOfUser(owners: string[]): string[] {
  return Object.keys(localStorage).filter((key) => owners.some((owner) => key.startsWith(keyOf(owner))));
}

export function hasDrafts(...owners: string[]): boolean {
  return keysOfUser(owners).some((key) => Object.values(read(key)).some((value) => value !== null));
}

export function clearDrafts(...owners: string[]): void {
  for (const key of keysOfUser(owners)) localStorage.removeItem(key);
  sessionStorage.removeItem(PRODUCT_KEY);
}

/** Lets the page show the product name immediately after a reload. */
export function rememberProduct(productName: string, productVersion: string): void {
  sessionStorage.setItem(PRODUCT_KEY, JSON.stringify({ productName, productVersion }));
}

export function rememberedProduct(): { productName: string; productVersion: string } | null {
  return JSON.parse(sessionStorage.getItem(PRODUCT_KEY) ?? 'null');
}
