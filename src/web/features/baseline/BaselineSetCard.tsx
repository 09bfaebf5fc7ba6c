import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { useProfile } from '../../api/use-profile.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { NoSandboxAccount } from '../credentials/NoSandboxAccount.tsx';
import { DownloadButtons } from '../test-packs/DownloadButtons.tsx';
import { DownloadFirstButton } from '../test-packs/DownloadFirstButton.tsx';
import { PackageFields, usePackageDefaults } from '../test-packs/PackageFields.tsx';
import type { StatusItem } from './statuses.tsx';

function BaselineSetForm({ items, onDone }: { items: StatusItem[]; onDone(): void }): ReactNode {
  const route = baselineRoutes.create;
  const [, setParams] = useSearchParams();
  const known = usePackageDefaults();
  const form = useApiForm({
    schema: route.body,
    defaults: { ...known, testCaseName: `Baseline ${known.productName ?? ''}`.trim() },
    submit: (body) => api(route, { body }),
    onDone(created) {
      onDone();
      setParams({ package: created.id, step: undefined });
    },
  });
  const [name, version] = form.fields.watch(['productName', 'productVersion']);
  const restarts = items.some((item) => item.productName === name?.trim() && item.productVersion === version?.trim());
  return (
    <Form form={form} submitLabel="Generate" explain="Cannot create baseline test package. Please try again later.">
      <PackageFields customersHint="Your choice decides which test cases the baseline contains" />
      {restarts && (
        <Notice tone="warn">
          This version already has a baseline. If you generate new packs, you must run all its test steps again.
        </Notice>
      )}
    </Form>
  );
}

export function BaselineSetCard({
  items,
  current,
}: {
  items: StatusItem[];
  current: StatusItem | undefined;
}): ReactNode {
  const downloadUrl = useDownloadUrl(baselineRoutes.download);
  const profile = useProfile().data;
  if (profile && !profile.nmvs_UserName) return <NoSandboxAccount />;
  const pack = current?.baselineTestPackage;
  const label = pack ? 'Request another pack' : 'Generate a baseline test pack';
  const request = items.some((item) => !item.baselineTestPackage.downloadedAt) ? (
    <DownloadFirstButton label={label} />
  ) : (
    <DialogButton label={label} title="Generate a baseline test pack" variant={pack ? 'default' : 'filled'} width="lg">
      {(close) => <BaselineSetForm items={items} onDone={close} />}
    </DialogButton>
  );
  return (
    <Group justify="space-between" align="flex-end">
      {pack && (
        <Stack gap="xs" miw={0}>
          <Text size="sm">
            <b>{pack.testCaseName}</b>, for {pack.productName} {pack.productVersion}. Generated{' '}
            {formatDateTime(pack.createdAt)}, and {pack.downloadedAt ? 'downloaded' : 'not downloaded yet'}.
          </Text>
          <DownloadButtons
            pdfLabel="PDF test book"
            urlOf={(format) => downloadUrl({ params: { id: pack.id }, query: { format } })}
          />
        </Stack>
      )}
      <Group gap="xs">
        {current?.submissions.length === 0 && (
          <ConfirmButton
            label="Discard"
            variant="subtle"
            title={`Discard the baseline of ${current.productName} ${current.productVersion}?`}
            consequence="Its results and its packs will be deleted. Its calls remain under “All calls”, and are kept as long as other calls."
            action={() => api(baselineRoutes.discard, { params: { id: current.id } })}
          />
        )}
        {request}
      </Group>
    </Group>
  );
}
