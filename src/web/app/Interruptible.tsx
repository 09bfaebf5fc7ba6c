import { type MantineThemeOverride, MantineThemeProvider } from '@mantine/core';
import { type ReactNode, use, useLayoutEffect } from 'react';
import { DialogHost } from '../ui/DialogHost.tsx';
import { focusMain } from '../ui/focus-main.ts';
import { PageIsHidden } from '../ui/Page.tsx';

const hidden = { defaultProps: { display: 'none', trapFocus: false, lockScroll: false, closeOnEscape: false } };
/** Dialogs and drawers are rendered outside the page's element, so they are hidden separately. */
const HIDDEN_DIALOGS: MantineThemeOverride = { components: { Modal: hidden, Drawer: hidden } };

/** Moves the focus to the interruption. Returns a function that moves it back. */
function borrowFocus(): () => void {
  const focused = document.activeElement as HTMLElement | null;
  focusMain();
  window.scrollTo(0, 0);
  // A dialog that appears again focuses its first button in a timer. This must happen after that.
  return () => requestAnimationFrame(() => setTimeout(() => focused?.focus()));
}

/** Shows `interruption` in place of the page. The page is only hidden, so it comes back with what was typed into it. */
export function Interruptible({ interruption, children }: { interruption: ReactNode; children: ReactNode }): ReactNode {
  const isInterrupted = Boolean(interruption);
  const isHidden = use(PageIsHidden) || isInterrupted;
  useLayoutEffect(() => (isInterrupted ? borrowFocus() : undefined), [isInterrupted]);
  return (
    <>
      {interruption}
      <div style={{ display: interruption ? 'none' : 'contents' }}>
        <MantineThemeProvider theme={interruption ? HIDDEN_DIALOGS : undefined}>
          <PageIsHidden value={isHidden}>
            <DialogHost>{children}</DialogHost>
          </PageIsHidden>
        </MantineThemeProvider>
      </div>
    </>
  );
}
