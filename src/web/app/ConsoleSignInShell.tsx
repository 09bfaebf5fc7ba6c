import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { DialogHost } from '../ui/DialogHost.tsx';
import { Frame } from './Frame.tsx';
import { Main } from './Main.tsx';

export function ConsoleSignInShell(): ReactNode {
  return (
    <Frame home="/console" isConsole>
      <Main>
        <DialogHost>
          <Outlet />
        </DialogHost>
      </Main>
    </Frame>
  );
}
