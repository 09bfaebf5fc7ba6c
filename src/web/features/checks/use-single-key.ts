import { type KeyboardEvent, useEffect, useRef } from 'react';

/** A scanner types faster than this, in milliseconds for each key. A person does not. */
const SCANNER_GAP = 80;

/**
 * Gives a handler for `onKeyDown` that reports keys which a person pressed. Many scanners act as a keyboard, so a scan
 * into the wrong window would otherwise press dozens of keys, and then Enter.
 */
export function useSingleKey(onKey: (key: string) => void): (event: KeyboardEvent) => void {
  const burst = useRef<string[]>([]);
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function endBurst(): void {
    clearTimeout(timer.current);
    const [key, ...others] = burst.current.splice(0);
    if (key && others.length === 0) onKey(key);
  }
  return (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || (target instanceof HTMLInputElement && target.type === 'text')) return;
    if (key === 'Enter' || key === 'Tab') {
      if (burst.current.length > 1) event.preventDefault();
      endBurst();
    } else if (key.length === 1) {
      burst.current.push(key);
      clearTimeout(timer.current);
      timer.current = window.setTimeout(endBurst, SCANNER_GAP);
    }
  };
}
