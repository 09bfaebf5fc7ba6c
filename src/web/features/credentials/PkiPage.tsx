import { Group } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type CertificateBundle, credentialRoutes } from '../../../contract/credentials.ts';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { api } from '../../api/client.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { PasswordField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ShownOnce } from '../../ui/ShownOnce.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { certificateFiles, holdsKey, textFile } from './certificate-files.ts';
import { FileDownloads } from './FileDownloads.tsx';
import { PingCommand } from './PingCommand.tsx';
import { TrustAnchorLink } from './TrustAnchorLink.tsx';

const PASSPHRASE_FILE = 'passphrase.txt';

function Issued({ bundle }: { bundle: CertificateBundle }): ReactNode {
  const [keySaved, setKeySaved] = useState(false);
  return (
    <Page width="text" title="Your client certificate is ready">
      <Notice tone="warn" title="Save it now" announce>
        We do not keep its private key or its passphrase. If you lose them, ask for a new TAN on the Sandbox page.
      </Notice>
      <Panel title="Files">
        <Facts facts={{ [`Passphrase of ${P12_FILE}`]: <CodeValue>{bundle.passphrase}</CodeValue> }} />
        <FileDownloads
          files={{ ...certificateFiles(bundle), [PASSPHRASE_FILE]: textFile(bundle.passphrase) }}
          archiveName="client-certificate.zip"
          extra={{ names: [PASSPHRASE_FILE], purpose: `The passphrase of ${P12_FILE}.` }}
          onSaved={(names) => names.some(holdsKey) && setKeySaved(true)}
        />
      </Panel>
      <Panel title="Test the connection">
        <PingCommand passphrase={bundle.passphrase} />
      </Panel>
      <Group>
        <ButtonLink to="/portal/testing">Go to Test & Fix</ButtonLink>
      </Group>
      {!keySaved && <ShownOnce />}
    </Page>
  );
}

export function PkiPage(): ReactNode {
  const [bundle, setBundle] = useState<CertificateBundle>();
  const [{ user = '' }] = useSearchParams();
  const route = credentialRoutes.fetchCertificate;
  const form = useApiForm({
    schema: route.body,
    defaults: { userId: user, password: '', tan: '' },
    submit: (body) => api(route, { body }),
    onDone: setBundle,
  });
  if (bundle) return <Issued bundle={bundle} />;
  return (
    <Page
      width="narrow"
      title="Download your client certificate"
      lead="Enter a sandbox user’s ID and password, and the TAN that we mailed to you. A new certificate replaces that user’s earlier one."
    >
      <div className="panel">
        <Form
          form={form}
          submitLabel="Issue the certificate"
          noPrompt
          aside={
            <TextLink to="/portal/sandbox" search={{ view: 'users' }}>
              Lost the password or TAN?
            </TextLink>
          }
        >
          <TextField name="userId" label="User ID" required />
          <PasswordField
            name="password"
            label="Sandbox password"
            description="The initial one, unless you have changed it"
            autoComplete="off"
          />
          <TextField name="tan" label="TAN" inputMode="numeric" autoComplete="one-time-code" required />
        </Form>
      </div>
      <Panel
        title="Download it from your software"
        lead="Your software can send the same three values with G615, and needs no client certificate for that. In the last 60 days of a certificate, G615 also renews it without a TAN."
      />
      <Panel
        title="Trust anchor"
        lead="Your software verifies the sandbox’s server with this file. You need no TAN for it."
        actions={<TrustAnchorLink />}
      />
    </Page>
  );
}
