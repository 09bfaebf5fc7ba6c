import { useLocation } from '@tanstack/react-router';
import { createContext, type ReactNode, Suspense, useCallback, useState } from 'react';

/** Shows or updates the dialog with this id. Without a dialog, it closes it. */
type ShowDialog = (id: string, dialog?: ReactNode) => void;

export const ShowDialogContext = createContext<ShowDialog>(() => {
  throw new Error('A dialog needs a DialogHost above it.');
});

/**
 * Renders the open dialogs of a page. A dialog that its button rendered would vanish with that button, for example when
 * a colleague's change takes the button's row out of a list.
 */
export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const { pathname } = useLocation();
  const [open, setOpen] = useState({ pathname, dialogs: {} as Record<string, ReactNode> });
  if (open.pathname !== pathname) setOpen({ pathname, dialogs: {} });
  const show: ShowDialog = useCallback(
    (id, dialog) =>
      setOpen((present) => {
        const { [id]: _closed, ...others } = present.dialogs;
        return { ...present, dialogs: dialog ? { ...present.dialogs, [id]: dialog } : others };
      }),
    [],
  );
  return (
    <ShowDialogContext value={show}>
      {children}
      {Object.entries(open.dialogs).map(([id, dialog]) => (
        <Suspense key={id}>{dialog}</Suspense>
      ))}
    </ShowDialogContext>
  );
}
