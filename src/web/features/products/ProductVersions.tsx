import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeInterfaceVersions } from '../../../contract/certificate-statements.ts';
import { formatCertificateDate } from '../../../contract/certificates.ts';
import type { productRoutes } from '../../../contract/products.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatDate } from '../../../domain/time.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Status } from '../../ui/tones.tsx';
import { CertificationBadge } from '../baseline/statuses.tsx';
import { ShortStatements } from '../certificates/Statements.tsx';

export type Product = RouteAnswer<typeof productRoutes.one>;
export type ProductBaseline = Product['versions'][number]['baselines'][number];

function CertificateEntry({ certificate }: { certificate: ProductBaseline['certificates'][number] }): ReactNode {
  const { id, issuedAt, revokedAt, demo } = certificate;
  return (
    <Stack gap={6} p="sm" style={{ border: '1px solid var(--line)', borderRadius: 8 }}>
      <Group gap="xs">
        <TextLink to={`/certificates/${id}`}>Certificate of {formatCertificateDate(issuedAt)}</TextLink>
        {revokedAt ? (
          <Status tone="bad">Revoked on {formatCertificateDate(revokedAt)}</Status>
        ) : (
          <Status tone="good">Valid</Status>
        )}
        {demo && <Status tone="warn">Issued by a demo</Status>}
      </Group>
      <Text component="div" size="sm">
        <Stack gap={4}>
          <div>Interface version: {describeInterfaceVersions(certificate)}</div>
          <ShortStatements certificate={certificate} />
        </Stack>
      </Text>
    </Stack>
  );
}

interface Props {
  product: Product;
  /** Suppliers and reviewers open a baseline in different ways. */
  wayToBaseline(baseline: ProductBaseline): ReactNode;
}

export function ProductVersions({ product, wayToBaseline }: Props): ReactNode {
  return product.versions.map(({ version, baselines }) => (
    <Panel key={version} title={`Version ${version}`}>
      {baselines.map((baseline) => (
        <Stack key={baseline.id} component="article" aria-label={baseline.countryName} gap="xs" className="ruled">
          <Group gap="sm">
            <Title order={3}>{baseline.countryName}</Title>
            <CertificationBadge {...baseline} />
            <Text size="sm" c="dimmed" mr="auto">
              Started {formatDate(baseline.createdAt)}
            </Text>
            {wayToBaseline(baseline)}
          </Group>
          {baseline.certificates.map((certificate) => (
            <CertificateEntry key={certificate.id} certificate={certificate} />
          ))}
        </Stack>
      ))}
    </Panel>
  ));
}
