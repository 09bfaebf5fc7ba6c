// A product is the name that a supplier's baselines share. Nothing here grades a run.
import { and, asc, countDistinct, desc, eq, max, sql } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import type { ListedProduct, Product } from '../../../contract/products.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { packSets } from '../../sandbox/tables.ts';
import { suppliers } from '../accounts/tables.ts';
import { type Baseline, baselineColumns, ownedBy, type Scope } from '../baseline/baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { findCertificatesOfProduct } from '../certificates/certificates.ts';
import { countries } from '../site/tables.ts';

export async function listProducts(db: Db, supplierId: string, page: PageRequest): Promise<Page<ListedProduct>> {
  // A version starts with its first country. Adding a country later does not make it the newest.
  const started = db
    .select({
      name: baselines.productName,
      version: baselines.productVersion,
      countryName: sql<string>`${countries.name}`.as('country_name'),
      certificateId: baselines.certificateId,
      updatedAt: baselines.updatedAt,
      startedAt:
        sql`min(${baselines.createdAt}) over (partition by ${baselines.productName}, ${baselines.productVersion})`.as(
          'started_at',
        ),
    })
    .from(baselines)
    .innerJoin(countries, eq(countries.code, baselines.country))
    .where(ownedBy({ supplierId }))
    .as('started');
  const products = await db
    .select({
      name: started.name,
      newestVersion: sql<string>`(array_agg(${started.version} order by ${started.startedAt} desc))[1]`,
      versionCount: countDistinct(started.version),
      countryNames: sql<string[]>`jsonb_agg(distinct ${started.countryName} order by ${started.countryName})`,
      validCertificates: countDistinct(started.certificateId),
      updatedAt: sql`max(${started.updatedAt})`.mapWith(baselines.updatedAt),
    })
    .from(started)
    .groupBy(started.name)
    .orderBy(desc(max(started.updatedAt)), asc(started.name))
    .limit(page.limit)
    .offset(offsetOf(page));
  const { total } = only(
    await db
      .select({ total: countDistinct(baselines.productName) })
      .from(baselines)
      .where(ownedBy({ supplierId })),
  );
  return toPage(products, total, page);
}

/** The answer holds only the baselines within `scope`, and only their certificates. */
export async function findProduct(
  db: Db,
  scope: Scope,
  { supplierId, productName: name }: Pick<Baseline, 'supplierId' | 'productName'>,
): Promise<Product> {
  const rows = await db
    .select({
      ...baselineColumns,
      countryName: countries.name,
      companyName: suppliers.companyName,
      endCustomers: packSets.endCustomers,
    })
    .from(baselines)
    .innerJoin(countries, eq(countries.code, baselines.country))
    .innerJoin(suppliers, eq(suppliers.id, baselines.supplierId))
    .innerJoin(packSets, eq(packSets.id, baselines.setId))
    .where(and(scope, ownedBy({ supplierId }), eq(baselines.productName, name)))
    .orderBy(asc(baselines.createdAt), asc(baselines.id));
  const { companyName } = found(rows[0], 'Product');
  const certificates = await findCertificatesOfProduct(db, supplierId, name);
  const versions = new Map<string, Product['versions'][number]>();
  for (const row of rows) {
    const entry = versions.get(row.productVersion) ?? { version: row.productVersion, baselines: [] };
    versions.set(entry.version, entry);
    entry.baselines.push({
      ...row,
      packageId: row.setId,
      certificates: certificates.filter(
        ({ country, productVersion }) => country === row.country && productVersion === row.productVersion,
      ),
    });
  }
  return { name, companyName, versions: [...versions.values()].reverse() };
}
