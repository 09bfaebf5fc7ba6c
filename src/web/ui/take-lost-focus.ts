/** A `ref` for the outcome of an action whose button has gone. */
export function takeLostFocus(outcome: HTMLElement | null): void {
  if (document.activeElement === document.body) outcome?.focus();
}
