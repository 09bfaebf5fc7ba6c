// Keeps the tester's choices for the ANSWERS check in the browser until they are reported. All tabs share them.
import { useMemo, useSyncExternalStore } from 'react';
import { z } from 'zod';
import { SHOWN_VALUES } from '../../../domain/checks/names.ts';
import { supplierSession } from '../../api/session.ts';

const choice = z.object({ shown: z.enum(SHOWN_VALUES), alertId: z.string().optional() });
export type Choice = z.output<typeof choice>;

/** The keys are serial numbers, so a choice never applies to the packs of another attempt. */
const choicesBySerial = z.record(z.string(), choice);
type Choices = z.output<typeof choicesBySerial>;

const prefixOf = (userId: string | undefined): string => `answerChoices:${userId}:`;
const keyOf = (packageId: string): string => prefixOf(supplierSession.last()?.id) + packageId;

function parse(stored: string | null): Choices {
  try {
    return choicesBySerial.parse(JSON.parse(stored ?? '{}'));
  } catch {
    return {};
  }
}

function subscribe(listener: () => void): () => void {
  window.addEventListener('storage', listener);
  return () => window.removeEventListener('storage', listener);
}

export function useSavedChoices(packageId: string): [Choices, (serialNumber: string, choice: Choice) => void] {
  const key = keyOf(packageId);
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  function save(serialNumber: string, chosen: Choice): void {
    localStorage.setItem(key, JSON.stringify({ ...parse(localStorage.getItem(key)), [serialNumber]: chosen }));
    // The browser tells only the other tabs.
    window.dispatchEvent(new StorageEvent('storage', { key }));
  }
  return [useMemo(() => parse(stored), [stored]), save];
}

export function clearChoicesOfRun(packageId: string): void {
  localStorage.removeItem(keyOf(packageId));
}

function keysOfUser(userId: string | undefined): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(userId)));
}

export function hasChoices(userId: string | undefined): boolean {
  return keysOfUser(userId).length > 0;
}

export function clearChoices(userId: string | undefined): void {
  for (const key of keysOfUser(userId)) localStorage.removeItem(key);
}
