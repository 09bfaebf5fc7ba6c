import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** What a mailing will say, and to how many it will go. */
export function MailPreview({
  to,
  subject,
  children,
}: {
  to: string;
  subject: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack component="section" aria-label="Preview of the mail" gap="xs" p="md" bg="var(--sunken)" bdrs={8}>
      <Text size="xs" c="dimmed" fw={600}>
        Preview of the mail
      </Text>
      <Text size="sm">
        <b>To:</b> {to}
        <br />
        <b>Subject:</b> {subject}
      </Text>
      <Text component="div" size="sm" className="ruled" style={{ overflowWrap: 'anywhere' }}>
        {children}
      </Text>
    </Stack>
  );
}
