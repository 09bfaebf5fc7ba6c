import { Anchor } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import {
  CERTIFICATE_LIMITS,
  describeInterfaceVersions,
  safetyWarningOf,
} from '../../../contract/certificate-statements.ts';
import { certificateRoutes, formatCertificateDate } from '../../../contract/certificates.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { downloadUrl } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { CodeBlock, CodeValue } from '../../ui/code.tsx';
import { DownloadLink } from '../../ui/DownloadLink.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { RevokeOrphanedCertificate } from './RevokeOrphanedCertificate.tsx';
import { Statements } from './Statements.tsx';

function Certificate({ certificate }: { certificate: RouteAnswer<typeof certificateRoutes.one> }): ReactNode {
  const { id, revokedAt } = certificate;
  const safetyWarning = safetyWarningOf(certificate);
  const isStaff = useSession(staffSession) !== null;
  const pdf = (
    <DownloadLink href={downloadUrl(certificateRoutes.pdf, { params: { id } })}>Download as PDF</DownloadLink>
  );
  const keys = <Anchor href={certificateRoutes.keys.path}>the published keys</Anchor>;
  return (
    <>
      {revokedAt ? (
        <Notice tone="bad" title="This certificate is revoked">
          It was revoked on {formatCertificateDate(revokedAt)}.
        </Notice>
      ) : (
        <Notice tone="good" title="This certificate is valid" />
      )}
      {!revokedAt && safetyWarning && <Notice tone="warn">{safetyWarning}</Notice>}
      {certificate.demo && (
        <Notice tone="warn">It was issued by a demo, and does not count as a real certificate.</Notice>
      )}
      <Panel title={`${certificate.productName} ${certificate.productVersion}`} actions={pdf}>
        <Facts
          facts={{
            Supplier: certificate.supplier,
            Country: certificate.countryName,
            Issued: formatCertificateDate(certificate.issuedAt),
            'NMVS interface version': describeInterfaceVersions(certificate),
            'Test cases': certificate.testCases.join(', '),
            'SHA-256 of the evidence': <CodeValue>{certificate.evidenceSha256}</CodeValue>,
          }}
        />
      </Panel>
      <Panel title="What the test showed" lead={CERTIFICATE_LIMITS}>
        <Statements certificate={certificate} />
      </Panel>
      <Panel
        title="Verify it yourself"
        lead={
          <>
            You can verify this statement with any JOSE library and {keys}. The signature does not show whether the
            certificate was revoked, so check that on this page.
          </>
        }
      >
        <CodeBlock title="Signed statement (JWS, Ed25519)" text={certificate.jws} />
      </Panel>
      {!revokedAt && isStaff && <RevokeOrphanedCertificate id={id} />}
    </>
  );
}

export function CertificatePage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(certificateRoutes.one, { params: { id } }, { staleTime: 0 });
  return (
    <Page
      width="text"
      above={<TextLink to="/certified">All certified software</TextLink>}
      title="Baseline test certificate"
      lead="A certificate has only the authority of the organisation that operates this portal."
    >
      {query.error?.body.statusCode === 404 ? (
        <Notice tone="bad" title="This portal has not issued this certificate">
          Check that the whole address was copied.
        </Notice>
      ) : (
        <Loaded query={query}>{(certificate) => <Certificate certificate={certificate} />}</Loaded>
      )}
    </Page>
  );
}
