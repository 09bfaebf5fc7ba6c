import { Stack } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { OpenDrawer } from '../../ui/OpenDrawer.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { useOwnEscape } from '../../ui/use-own-escape.ts';

/** The drawer of the step that the URL names. It stays open when Escape closes a dialog above it. */
export function StepDrawer({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [, setParams] = useSearchParams();
  const content = useRef<HTMLDivElement>(null);
  const close = (): void => setParams({ step: undefined, raw: undefined });
  useOwnEscape(content, close);
  return (
    <OpenDrawer onClose={close} closeOnEscape={false} title={title}>
      <Stack ref={content}>{children}</Stack>
    </OpenDrawer>
  );
}
