import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '../../ui/code.tsx';
import { saveFile } from '../../ui/save-file.ts';

export function RecoveryCodes({ codes, onSaved }: { codes: string[]; onSaved(): void }): ReactNode {
  const text = `${codes.join('\n')}\n`;
  return (
    <Stack>
      <Text>
        Each of these stands in for your app once. They are shown only now, and replace any earlier ones. Keep them
        apart from your phone.
      </Text>
      <CodeBlock title="Recovery codes" text={text} />
      <Group>
        <Button onClick={onSaved}>I have saved them</Button>
        <Button variant="default" onClick={() => saveFile('nmvs-console-recovery-codes.txt', text)}>
          Download
        </Button>
      </Group>
    </Stack>
  );
}
