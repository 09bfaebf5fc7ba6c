import { and, desc, eq, isNull } from 'drizzle-orm';
import { certificateRoutes } from '../../../contract/certificates.ts';
import { found } from '../../../contract/errors.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { findCertificate, loadPublicKeys, toCertificate } from './certificates.ts';
import { certificates } from './tables.ts';

export function certificateEndpoints({ config, db, keys, transact }: Platform): Endpoint[] {
  return [
    endpoint(certificateRoutes.one, ({ params }) => findCertificate(db, params.id)),
    endpoint(certificateRoutes.pdf, async ({ params }) => {
      const certificate = await findCertificate(db, params.id);
      const { renderCertificate } = await import('./certificate-pdf.ts');
      return {
        name: 'baseline-certificate.pdf',
        type: 'application/pdf',
        content: await renderCertificate(certificate, config.publicUrl),
      };
    }),
    endpoint(certificateRoutes.listed, async ({ q }) => {
      const shown = and(eq(certificates.listed, true), q.includeRevoked ? undefined : isNull(certificates.revokedAt));
      const rows = await db
        .select()
        .from(certificates)
        .where(shown)
        .orderBy(desc(certificates.issuedAt), certificates.id)
        .limit(q.limit)
        .offset(offsetOf(q));
      return toPage(rows.map(toCertificate), await db.$count(certificates, shown), q);
    }),
    endpoint(certificateRoutes.keys, async () => ({
      keys: await loadPublicKeys(keys),
    })),
    endpoint(certificateRoutes.setListed, ({ caller, params: { id }, body }) =>
      transact(async (transaction) => {
        const { tx, publish } = transaction;
        const [changed] = await tx
          .update(certificates)
          .set(body)
          .where(and(eq(certificates.id, id), eq(certificates.supplierId, caller.supplierId)))
          .returning();
        found(changed, 'Certificate');
        recordActivity(transaction, caller, body.listed ? 'certificate.listed' : 'certificate.unlisted', {}, id);
        publish(caller.supplierId, 'baselines');
      }),
    ),
  ];
}
