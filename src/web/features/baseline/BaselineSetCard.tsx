import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { tidyLine } from '../../../contract/fields.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useDownloadUrl } from '../../api/download-links.ts';
import { useProfile } from '../../api/use-profile.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { TextLink } from '../../ui/links.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { NoSandboxAccount } from '../credentials/NoSandboxAccount.tsx';
import { DownloadButtons } from '../test-packs/DownloadButtons.tsx';
import { DownloadFirstButton } from '../test-packs/DownloadFirstButton.tsx';
import { blocksNewSet } from '../test-packs/own-sets.ts';
import { PackageFields, usePackageDefaults } from '../test-packs/PackageFields.tsx';
import { saveDraft } from './protocol-drafts.ts';
import { SCREENSHOTS_ARE_DELETED } from './replacing-a-run.ts';
import { packsCanChange, type StatusItem } from './statuses.tsx';

/** Trying again later helps only if the server has failed. A refusal names its own next step. */
function explain({ body, message }: ApiError): Explanation | undefined {
  if (body.fields) return undefined;
  const advice = body.statusCode === 409 ? '' : ' Please try again later.';
  return { title: `Cannot create baseline test package.${advice}`, text: message };
}

function ExistingBaseline({ item }: { item: StatusItem }): ReactNode {
  return packsCanChange(item) ? (
    <Notice tone="warn">
      This version already has a baseline, with {progressOf(item.grading).text}. If you generate new packs, you must run
      all its test steps and checks again, under today’s requirements. {SCREENSHOTS_ARE_DELETED}
    </Notice>
  ) : (
    <Notice tone="warn">
      This version is {item.certificateId ? 'certified' : 'in review'}, so its packs cannot change. To test a changed
      product, enter its new version.
    </Notice>
  );
}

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
  const existing = items.find(
    (item) => item.productName === tidyLine(name ?? '') && item.productVersion === tidyLine(version ?? ''),
  );
  return (
    <Form form={form} submitLabel={existing && !packsCanChange(existing) ? undefined : 'Generate'} explain={explain}>
      <PackageFields customersHint="Your choice decides which test cases the baseline contains" />
      {existing && !form.fields.formState.isSubmitting && <ExistingBaseline item={existing} />}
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
  const waiting = [pack, ...items.map((item) => item.baselineTestPackage)].find(
    (other) => other && blocksNewSet(other, profile?.id),
  );
  async function discard(statusId: string): Promise<void> {
    await api(baselineRoutes.discard, { params: { id: statusId } });
    if (profile) saveDraft({ userId: profile.id, statusId }, {});
  }
  const request = waiting ? (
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
            <b>{pack.testCaseName}</b>, for{' '}
            <TextLink to="/portal/product" search={{ name: pack.productName }}>
              {pack.productName}
            </TextLink>{' '}
            {pack.productVersion}. Generated {formatDateTime(pack.createdAt)}, and{' '}
            {pack.downloadedAt ? 'downloaded' : 'not downloaded yet'}.
          </Text>
          <DownloadButtons
            pdfLabel="PDF test book"
            urlOf={(format) => downloadUrl({ params: { id: pack.id }, query: { format } })}
          />
          {waiting && waiting !== pack && (
            <Text size="sm">
              Before you request another pack, download{' '}
              <TextLink search={{ package: waiting.id }}>
                the pack for {waiting.productName} {waiting.productVersion}
              </TextLink>
              .
            </Text>
          )}
        </Stack>
      )}
      <IfAllowed
        route={baselineRoutes.create}
        otherwise={!pack && <Text size="sm">No baseline has been started yet.</Text>}
      >
        <Group gap="xs">
          {current?.submissions.length === 0 && (
            <ConfirmButton
              label="Discard"
              variant="subtle"
              title={`Discard the baseline of ${current.productName} ${current.productVersion}?`}
              consequence="Its results, packs and screenshots will be deleted, unless another country uses the same run. Its calls remain under “All calls”, and are kept as long as other calls."
              action={() => discard(current.id)}
            />
          )}
          {request}
        </Group>
      </IfAllowed>
    </Group>
  );
}
