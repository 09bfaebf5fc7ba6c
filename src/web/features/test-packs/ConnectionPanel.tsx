import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { SERVICE_NAMES, SERVICES, servicePath, VERSIONS } from '../../../domain/operations.ts';
import { downloadUrl } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { CodeValue } from '../../ui/code.tsx';
import { DownloadLink } from '../../ui/DownloadLink.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { PingCommand } from '../credentials/PingCommand.tsx';
import { TrustAnchorLink } from '../credentials/TrustAnchorLink.tsx';

export function ConnectionPanel(): ReactNode {
  const archives = VERSIONS.map((version) => (
    <DownloadLink key={version} href={downloadUrl(credentialRoutes.wsdlArchive, { params: { version } })} small>
      WSDL archive {version}
    </DownloadLink>
  ));
  return (
    <Panel
      title="Connect to the sandbox"
      lead="Use SOAP 1.2 over HTTPS, with your client certificate. For v4, use paths that end in V40. Add ?wsdl to an address to get its WSDL."
      actions={archives}
    >
      <Loaded query={useApi(siteRoutes.about, {})}>
        {({ sandboxUrl }) => (
          <Facts
            facts={{
              ...Object.fromEntries(
                SERVICE_NAMES.map((service) => [
                  SERVICES[service].title,
                  <CodeValue key={service}>{sandboxUrl + servicePath(service, 'v5')}</CodeValue>,
                ]),
              ),
              'Trust anchor': <TrustAnchorLink />,
            }}
          />
        )}
      </Loaded>
      <PingCommand />
      <IfAllowed route={tryCallRoutes.send}>
        <Text size="sm">
          To see the answer before you have a certificate, let the portal{' '}
          <TextLink search={{ view: 'try', send: 'PingSinglePack' }}>send a ping</TextLink>.
        </Text>
      </IfAllowed>
    </Panel>
  );
}
