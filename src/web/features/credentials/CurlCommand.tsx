import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { curlCommand, P12_FILE, PASSPHRASE_PLACEHOLDER } from '../../../domain/soap/curl-command.ts';
import { PASSWORD_PLACEHOLDER, PEM_FILES, placeholdersIn } from '../../../domain/soap/sample-request.ts';
import { useApi } from '../../api/queries.ts';
import { CodeBlock } from '../../ui/code.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ShellChoice, useShell } from './ShellChoice.tsx';

/** A command that sends the request to its service. The passphrase is known only when a certificate has just been issued. */
export function CurlCommand({
  title,
  xml,
  passphrase,
}: {
  title: string;
  xml: string;
  passphrase?: string;
}): ReactNode {
  const [shell] = useShell();
  const placeholders = placeholdersIn(xml).join(', ');
  return (
    <Loaded minor query={useApi(siteRoutes.about, {})}>
      {({ sandboxUrl: url }) => (
        <>
          <ShellChoice />
          <Text size="sm">
            Run the command in the folder with your certificate files.
            {xml.includes(PASSWORD_PLACEHOLDER) && ` Replace ${PASSWORD_PLACEHOLDER} with the sandbox user’s password.`}
            {placeholders && ` Fill in ${placeholders}.`}
            {shell === 'powershell' &&
              !passphrase &&
              ` Replace ${PASSPHRASE_PLACEHOLDER} with the passphrase of ${P12_FILE}.`}
          </Text>
          <CodeBlock title={title} text={curlCommand(shell, { url, ...PEM_FILES, passphrase }, xml)} />
        </>
      )}
    </Loaded>
  );
}
