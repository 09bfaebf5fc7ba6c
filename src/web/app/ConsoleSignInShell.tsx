import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Frame } from './Frame.tsx';
import { Main } from './Main.tsx';

export function ConsoleSignInShell(): ReactNode {
  return (
    <Frame home="/console" isConsole>
      <Main>
        <Outlet />
      </Main>
    </Frame>
  );
}
