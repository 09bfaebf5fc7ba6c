import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { createContext, type ReactNode, use, useId } from 'react';

/** Set for a page that is kept behind another one. */
export const PageIsHidden = createContext(false);

export function usePageTitle(title: string): void {
  useDocumentTitle(use(PageIsHidden) ? '' : `${title} · NMVS Supplier Portal`);
}

interface HeadingProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, lead, actions, order, id }: HeadingProps & { order: 1 | 2; id?: string }): ReactNode {
  return (
    <Group justify="space-between" align="flex-start" gap="sm">
      <div style={{ flex: lead ? '1 1 280px' : '1 1 auto', minWidth: 0 }}>
        <Title order={order} id={id}>
          {title}
        </Title>
        {lead && (
          <Text component="div" c="dimmed" size={order === 1 ? 'md' : 'sm'} mt={order === 1 ? 6 : 2} maw={720}>
            {lead}
          </Text>
        )}
      </div>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

const WIDTHS = { narrow: 540, text: 820, wide: undefined };

export function Page({
  width = 'wide',
  above,
  children,
  ...heading
}: HeadingProps & { width?: keyof typeof WIDTHS; above?: ReactNode }): ReactNode {
  usePageTitle(heading.title);
  return (
    <Stack className="page-width" maw={WIDTHS[width]} pt={32} pb={56} gap="lg">
      {above && (
        <Text component="div" size="sm" mb={-12}>
          {above}
        </Text>
      )}
      <Heading {...heading} order={1} />
      {children}
    </Stack>
  );
}

export function Panel({ children, id, ...heading }: HeadingProps & { id?: string }): ReactNode {
  const titleId = useId();
  return (
    <Stack component="section" className="panel" id={id} aria-labelledby={titleId} gap="md">
      <Heading {...heading} order={2} id={titleId} />
      {children}
    </Stack>
  );
}
