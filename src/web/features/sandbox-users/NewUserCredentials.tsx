import { Button, Group, Stack, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { ShownOnce } from '../../ui/ShownOnce.tsx';
import { Notice } from '../../ui/tones.tsx';
import { holdsKey } from '../credentials/certificate-files.ts';
import { FileDownloads } from '../credentials/FileDownloads.tsx';
import { PingCommand } from '../credentials/PingCommand.tsx';
import { type NewUser, SETTINGS_FILE, userFiles } from './user-files.ts';

export function NewUserCredentials({ user, onStored }: { user: NewUser; onStored(): void }): ReactNode {
  const [saved, setSaved] = useState<string[]>([]);
  const isStored = saved.includes(SETTINGS_FILE) && saved.some(holdsKey);
  return (
    <Stack>
      <Notice tone="warn" title="The user is ready. Save its files now" announce>
        The password, the private key and the passphrase are not shown again, and we send no mail.
      </Notice>
      <Facts
        facts={{
          Address: <CodeValue>{user.url}</CodeValue>,
          'Client login ID': <CodeValue>{user.clientLoginId}</CodeValue>,
          'User ID': <CodeValue>{user.userId}</CodeValue>,
          Password: <CodeValue>{user.password}</CodeValue>,
          [`Passphrase of ${P12_FILE}`]: <CodeValue>{user.passphrase}</CodeValue>,
        }}
      />
      <FileDownloads
        files={userFiles(user)}
        archiveName={`sandbox-user-${user.userId}.zip`}
        extra={{ names: [SETTINGS_FILE], purpose: 'All the values above, for your scripts and the example client.' }}
        onSaved={(names) => setSaved((earlier) => [...earlier, ...names])}
      />
      <Title order={3}>Test the connection</Title>
      <PingCommand passphrase={user.passphrase} />
      <Group>
        <Button variant={isStored ? 'filled' : 'default'} onClick={onStored}>
          I have stored them
        </Button>
      </Group>
      {!isStored && <ShownOnce />}
    </Stack>
  );
}
