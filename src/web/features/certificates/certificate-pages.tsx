import { Anchor, Button, Stack } from '@mantine/core';
import { IconCertificate, IconDownload } from '@tabler/icons-react';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { certificateRoutes } from '../../../contract/certificates.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDate } from '../../../domain/time.ts';
import { downloadUrl } from '../../api/client.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { CodeBlock, CodeValue } from '../../ui/code.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { RevokeOrphanedCertificate } from '../privacy/RevokeOrphanedCertificate.tsx';

function Certificate({ certificate }: { certificate: RouteAnswer<typeof certificateRoutes.one> }): ReactNode {
  const { id, revokedAt } = certificate;
  const isStaff = useSession(staffSession) !== null;
  const pdf = (
    <Button
      component="a"
      download
      href={downloadUrl(certificateRoutes.pdf, { params: { id } })}
      variant="default"
      leftSection={<IconDownload size={16} />}
    >
      Download as PDF
    </Button>
  );
  const keys = <Anchor href={certificateRoutes.keys.path}>the published keys</Anchor>;
  return (
    <>
      {revokedAt ? (
        <Notice tone="bad" title="This certificate is revoked">
          It was revoked on {formatDate(revokedAt)}.
        </Notice>
      ) : (
        <Notice tone="good" title="This certificate is valid" />
      )}
      {certificate.demo && <Notice tone="warn">It was issued by a demo, and has no standing.</Notice>}
      <Panel title={`${certificate.productName} ${certificate.productVersion}`} actions={pdf}>
        <Facts
          facts={{
            Supplier: certificate.supplier,
            Country: certificate.countryName,
            Issued: formatDate(certificate.issuedAt),
            'Test cases': certificate.testCases.join(', '),
            'Verdict of the log':
              certificate.verdict === 'PASSED'
                ? 'Every step passed'
                : 'Not every step passed; approved by the reviewer’s decision',
            'SHA-256 of the evidence': <CodeValue>{certificate.evidenceSha256}</CodeValue>,
          }}
        />
      </Panel>
      <Panel
        title="Verify it yourself"
        lead={
          <>
            Any JOSE library verifies this statement against {keys}. A signature cannot show a revocation; this page
            does.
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
      lead="A certificate has the standing of whoever operates this portal."
    >
      {query.error?.body.statusCode === 404 ? (
        <Notice tone="bad" title="This portal has issued no such certificate">
          Check that the whole address was copied.
        </Notice>
      ) : (
        <Loaded query={query}>{(certificate) => <Certificate certificate={certificate} />}</Loaded>
      )}
    </Page>
  );
}

export function CertifiedPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const listed = useApi(certificateRoutes.listed, { q: { page: pageNumber(params.page), limit: 50 } }, KEEP_ROWS);
  const empty = (
    <Empty
      icon={IconCertificate}
      title="No product is listed yet"
      action={<ButtonLink to="/portal/baseline-testing">Certify yours</ButtonLink>}
    />
  );
  return (
    <Page
      title="Certified software"
      lead="Products with a valid certificate whose suppliers agreed to be listed. Others may be certified too."
    >
      <Stack className="panel">
        <PagedList query={listed} empty={empty} onPage={(page) => setParams({ page })}>
          {(rows) => (
            <DataTable
              label="Certified software"
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Product',
                  cell: (row) => (
                    <TextLink to={`/certificates/${row.id}`}>
                      {row.productName} {row.productVersion}
                      {row.demo && ' (demo)'}
                    </TextLink>
                  ),
                },
                { header: 'Supplier', cell: (row) => row.supplier },
                { header: 'Country', fit: true, cell: (row) => row.countryName },
                { header: 'Issued', fit: true, cell: (row) => formatDate(row.issuedAt) },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}
