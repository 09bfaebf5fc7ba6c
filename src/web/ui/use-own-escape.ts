import { useWindowEvent } from '@mantine/hooks';
import type { RefObject } from 'react';

/**
 * Calls `onEscape` only if the key is meant for the dialog or drawer around `content`. Mantine's own handling gives
 * Escape to every open one, also to those behind another dialog or a hidden page.
 */
export function useOwnEscape(content: RefObject<HTMLElement | null>, onEscape: () => void): void {
  useWindowEvent('keydown', ({ key, isComposing, target }) => {
    if (key !== 'Escape' || isComposing || !content.current?.offsetParent) return;
    const focusedDialog = (target as Element).closest('[role=dialog]');
    if (!focusedDialog || focusedDialog.contains(content.current)) onEscape();
  });
}
