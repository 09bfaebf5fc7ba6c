import { useWindowEvent } from '@mantine/hooks';
import type { RefObject } from 'react';

/** Marks an element that takes pasted files. */
export const PASTE_TARGET = { 'data-paste-target': true };
const SELECTOR = '[data-paste-target]';

/** The target that has the focus or is under the pointer, or else the only visible one in the dialog or on the page. */
function findPasteTarget(): Element | undefined {
  const focused = document.activeElement;
  const own = focused?.closest(SELECTOR) ?? document.querySelector(`${SELECTOR}:hover`);
  if (own) return own;
  const dialog = [...document.querySelectorAll('[aria-modal=true]')].at(-1);
  const visible = [...(dialog ?? document).querySelectorAll(SELECTOR)].filter((target) => target.checkVisibility());
  return visible.length === 1 ? visible[0] : undefined;
}

/** A tester comes back from another window and pastes at once, so the target need not have the focus. */
export function usePastedFiles(target: RefObject<HTMLElement | null>, onFiles: (files: File[]) => void): void {
  useWindowEvent('paste', (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length === 0 || findPasteTarget() !== target.current) return;
    event.preventDefault();
    onFiles(files);
  });
}
