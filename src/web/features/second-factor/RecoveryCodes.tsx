import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '../../ui/code.tsx';
import { ShownOnce } from '../../ui/ShownOnce.tsx';
import { saveFile } from '../../ui/save-file.ts';

export function RecoveryCodes({ codes, onSaved }: { codes: string[]; onSaved(): void }): ReactNode {
  const text = `${codes.join('\n')}\n`;
  return (
    <Stack>
      <Text>
        You can use each recovery code once, instead of a code from your app. They are shown only now, and replace any
        earlier recovery codes. Do not keep them on or with your phone.
      </Text>
      <CodeBlock title="Recovery codes" text={text} />
      <Group>
        <Button onClick={onSaved}>I have saved them</Button>
        <Button variant="default" onClick={() => saveFile('nmvs-recovery-codes.txt', text)}>
          Download
        </Button>
      </Group>
      <ShownOnce />
    </Stack>
  );
}
