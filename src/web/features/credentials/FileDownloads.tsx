import { Button, Group, Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { saveFile } from '../../ui/save-file.ts';
import { Notice } from '../../ui/tones.tsx';
import type { Files } from './certificate-files.ts';

interface FileGroup {
  names: string[];
  purpose: string;
}

const CERTIFICATE_GROUPS: FileGroup[] = [
  { names: [P12_FILE], purpose: 'For SoapUI, Java, .NET and Windows: key, certificate and issuer in one file.' },
  { names: [PEM_FILES.certFile, PEM_FILES.keyFile], purpose: 'For Python, Node, PHP, and curl on Linux and macOS.' },
  { names: [PEM_FILES.caFile], purpose: 'With either format: the trust anchor that verifies the sandbox.' },
];

interface Props {
  files: Files;
  archiveName: string;
  /** Files that are offered besides those of the certificate. */
  extra?: FileGroup;
  onSaved(names: string[]): void;
}

/** Offers the files of a new certificate, in one archive and one by one. */
export function FileDownloads({ files, archiveName, extra, onSaved }: Props): ReactNode {
  const archive = useMutation({
    mutationFn: async () => saveFile(archiveName, (await import('./zip-files.ts')).zipFiles(files)),
    onSuccess: () => onSaved(Object.keys(files)),
  });
  function save(name: string): void {
    saveFile(name, files[name] ?? '');
    onSaved([name]);
  }
  const icon = <IconDownload size={16} />;
  return (
    <Stack>
      <Group>
        <Button leftSection={icon} loading={archive.isPending} onClick={() => archive.mutate()}>
          Download all as a zip file
        </Button>
      </Group>
      {archive.isError && (
        <Notice tone="bad" title="The zip file was not made">
          Do not reload the page. Download the files one by one below.
        </Notice>
      )}
      {[...CERTIFICATE_GROUPS, ...(extra ? [extra] : [])].map(({ names, purpose }) => (
        <div key={purpose}>
          <Captioned caption={purpose}>
            <Group gap="xs" mb={4}>
              {names.map((name) => (
                <Button key={name} variant="default" size="xs" leftSection={icon} onClick={() => save(name)}>
                  {name}
                </Button>
              ))}
            </Group>
          </Captioned>
        </div>
      ))}
    </Stack>
  );
}
