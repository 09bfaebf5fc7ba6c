import { Group, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { LEGAL_TEXT_LABELS, LEGAL_TEXTS, type LegalTextKind } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { MarkdownField } from '../../ui/form/MarkdownField.tsx';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { NoticeSettings } from './NoticeSettings.tsx';

function SupportEmailForm({ email, revision }: { email?: string; revision: string }): ReactNode {
  const route = siteRoutes.saveSupportEmail;
  const form = useApiForm({
    schema: route.body,
    defaults: { email },
    revision,
    submit: (values, seen) => api(route, { body: { ...values, revision: seen } }),
  });
  return (
    <Form form={form} submitLabel="Save address" success="The address is saved.">
      <TextField name="email" label="Support e-mail address" inputMode="email" required />
    </Form>
  );
}

function TestMailForm({ to }: { to: string }): ReactNode {
  const route = siteRoutes.sendTestMail;
  const form = useApiForm({
    schema: route.body,
    defaults: { to },
    submit: (body) => api(route, { body }),
  });
  return (
    <Form form={form} submitLabel="Send a test mail" success="The mail server accepted the test mail." noPrompt>
      <TextField name="to" label="Send to" inputMode="email" required />
    </Form>
  );
}

function LegalTextForm({
  kind,
  markdown,
  revision,
  onDone,
}: {
  kind: LegalTextKind;
  markdown: string;
  revision: string;
  onDone(): void;
}): ReactNode {
  const route = siteRoutes.saveLegalText;
  const form = useApiForm({
    schema: route.body,
    defaults: { markdown },
    revision,
    submit: (values, seen) => api(route, { params: { kind }, body: { ...values, revision: seen } }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Publish a new version">
      <MarkdownField
        name="markdown"
        label="Text"
        description="In Markdown. Replace every [[blank]], and have the text checked against the law of your country."
        rows={18}
      />
    </Form>
  );
}

function LegalTextRow({ kind }: { kind: LegalTextKind }): ReactNode {
  const title = LEGAL_TEXT_LABELS[kind];
  return (
    <Loaded query={useApi(siteRoutes.legalText, { params: { kind } })}>
      {({ markdown, version, updatedAt, revision }) => (
        <Group justify="space-between" gap="xs">
          <span style={{ flex: '1 0 180px' }}>{title}</span>
          <Status tone={updatedAt ? 'good' : 'warn'}>
            {updatedAt ? `Version ${version} of ${formatDate(updatedAt)}` : 'Still a template'}
          </Status>
          <DialogButton label="Edit" aria-label={`Edit ${title}`} title={title} size="compact-sm" width="xl">
            {(close) => <LegalTextForm kind={kind} markdown={markdown} revision={revision} onDone={close} />}
          </DialogButton>
        </Group>
      )}
    </Loaded>
  );
}

export function SettingsPage(): ReactNode {
  const about = useApi(siteRoutes.about, {});
  return (
    <Page title="Settings" lead="What suppliers read about your organisation, and how the portal contacts them.">
      <Panel title="Legal texts" lead="A supplier’s consent is stored with the version of the terms that it accepted.">
        {about.data?.registrationOpen === false && (
          <Notice tone="warn">Registration stays closed until all three texts are published.</Notice>
        )}
        {LEGAL_TEXTS.map((kind) => (
          <LegalTextRow key={kind} kind={kind} />
        ))}
      </Panel>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Panel title="Support" lead="Shown in the footer and the imprint.">
          <Loaded query={useApi(siteRoutes.supportEmail, {})}>{(stored) => <SupportEmailForm {...stored} />}</Loaded>
        </Panel>
        <Panel title="Outgoing mail" lead="Check that the mail server accepts mail from the portal.">
          <Loaded query={useApi(staffRoutes.me, {})}>{({ email }) => <TestMailForm to={email} />}</Loaded>
        </Panel>
      </SimpleGrid>
      <NoticeSettings />
    </Page>
  );
}
