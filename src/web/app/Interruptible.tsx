import { type MantineThemeOverride, MantineThemeProvider } from '@mantine/core';
import { type ReactNode, use } from 'react';
import { DialogHost } from '../ui/DialogHost.tsx';
import { PageIsHidden } from '../ui/Page.tsx';

const hidden = { defaultProps: { display: 'none', trapFocus: false, lockScroll: false, closeOnEscape: false } };
/** Dialogs and drawers are rendered outside the page's element, so they are hidden separately. */
const HIDDEN_DIALOGS: MantineThemeOverride = { components: { Modal: hidden, Drawer: hidden } };

/** Shows `interruption` in place of the page. The page is only hidden, so it comes back with what was typed into it. */
export function Interruptible({ interruption, children }: { interruption: ReactNode; children: ReactNode }): ReactNode {
  const isHidden = use(PageIsHidden) || Boolean(interruption);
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
