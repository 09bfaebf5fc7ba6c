/** For when the focused element goes away, and the URL stays the same. */
export function focusMain(): void {
  document.getElementById('main')?.focus({ preventScroll: true });
}
