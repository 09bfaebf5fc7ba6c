import { createContext, use, useLayoutEffect, useSyncExternalStore } from 'react';

/** What one page or one dialog would lose: text that was typed, or a secret that is shown only once. */
export type Unsaved = Map<symbol, 'typed' | 'secret'>;

const unsavedOnPage: Unsaved = new Map();
export const UnsavedInDialog = createContext<Unsaved | undefined>(undefined);

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function notify(): void {
  for (const listener of listeners) listener();
}

export function useHasUnsavedInput(): boolean {
  return useSyncExternalStore(subscribe, () => unsavedOnPage.size > 0);
}

/** Tells the page and the surrounding dialog about a form's unsaved input. */
export function useReportUnsaved(isUnsaved: boolean, kind: 'typed' | 'secret'): void {
  const unsavedInDialog = use(UnsavedInDialog);
  useLayoutEffect(() => {
    if (!isUnsaved) return;
    const form = Symbol();
    unsavedInDialog?.set(form, kind);
    unsavedOnPage.set(form, kind);
    notify();
    return () => {
      unsavedInDialog?.delete(form);
      unsavedOnPage.delete(form);
      notify();
    };
  }, [isUnsaved, kind, unsavedInDialog]);
}
