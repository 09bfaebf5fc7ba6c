import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type CertificateBundle, credentialRoutes } from '../../../contract/credentials.ts';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';
import { api } from '../../api/client.ts';
import { CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { PasswordField, TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ShownOnce } from '../../ui/ShownOnce.tsx';
import { saveFile } from '../../ui/save-file.ts';
import { Notice } from '../../ui/tones.tsx';
import { PingCommand } from './PingCommand.tsx';
import { TrustAnchorLink } from './TrustAnchorLink.tsx';

function Files({ bundle }: { bundle: CertificateBundle }): ReactNode {
  const [keySaved, setKeySaved] = useState(false);
  function fileButton(name: string, content: BlobPart, holdsKey = false): ReactNode {
    function save(): void {
      saveFile(name, content);
      if (holdsKey) setKeySaved(true);
    }
    return (
      <Button variant="default" leftSection={<IconDownload size={16} />} onClick={save}>
        {name}
      </Button>
    );
  }
  return (
    <Page width="text" title="Your client certificate is ready">
      <Notice tone="warn" title="Save it now" announce>
        We do not keep its private key or its passphrase. If you lose them, ask for a new TAN in your profile.
      </Notice>
      <Panel title="PKCS#12" lead="For SoapUI, Java, .NET and Windows: key, certificate and issuer in one file.">
        <Facts facts={{ Passphrase: <CodeValue>{bundle.passphrase}</CodeValue> }} />
        <Group>
          {fileButton(
            P12_FILE,
            Uint8Array.from(atob(bundle.p12), (character) => character.charCodeAt(0)),
            true,
          )}
        </Group>
      </Panel>
      <Panel
        title="PEM"
        lead="For Python, Node, and curl on Linux and macOS. With either format, ca.pem is the trust anchor that verifies the sandbox."
      >
        <Group gap="xs">
          {fileButton(PEM_FILES.certFile, bundle.certificatePem)}
          {fileButton(PEM_FILES.keyFile, bundle.keyPem, true)}
          {fileButton(PEM_FILES.caFile, bundle.caPem)}
        </Group>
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
  const route = credentialRoutes.fetchCertificate;
  const form = useApiForm({
    schema: route.body,
    defaults: { userId: '', password: '', tan: '' },
    submit: (body) => api(route, { body }),
    onDone: setBundle,
  });
  if (bundle) return <Files bundle={bundle} />;
  return (
    <Page
      width="narrow"
      title="Download your client certificate"
      lead="Use the details from the two mails that came with your sandbox username. A new certificate replaces your earlier one."
    >
      <div className="panel">
        <Form
          form={form}
          submitLabel="Issue the certificate"
          noPrompt
          aside={
            <TextLink to="/portal/profile" hash="sandbox">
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
        title="Trust anchor"
        lead="Your software verifies the sandbox’s server with this file. You need no TAN for it."
        actions={<TrustAnchorLink />}
      />
    </Page>
  );
}
