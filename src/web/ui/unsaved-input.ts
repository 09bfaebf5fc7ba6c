import { createContext, use, useLayoutEffect, useSyncExternalStore } from 'react';

/** The forms of one page or one dialog that hold input which is not saved. */
export type UnsavedForms = Set<symbol>;

const unsavedOnPage: UnsavedForms = new Set();
export const UnsavedInDialog = createContext<UnsavedForms | undefined>(undefined);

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
export function useReportUnsaved(isUnsaved: boolean): void {
  const unsavedInDialog = use(UnsavedInDialog);
  useLayoutEffect(() => {
    if (!isUnsaved) return;
    const form = Symbol();
    unsavedInDialog?.add(form);
    unsavedOnPage.add(form);
    notify();
    return () => {
      unsavedInDialog?.delete(form);
      unsavedOnPage.delete(form);
      notify();
    };
  }, [isUnsaved, unsavedInDialog]);
}
