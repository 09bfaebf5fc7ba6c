/** For when the focused element goes away, and the URL stays the same. An open drawer covers the page, so it comes first. */
export function focusMain(): void {
  const drawer = [...document.querySelectorAll<HTMLElement>('.mantine-Drawer-content')].find(
    (each) => each.offsetHeight > 0,
  );
  (drawer ?? document.getElementById('main'))?.focus({ preventScroll: true });
}
