import { and, asc, eq, gt, inArray } from 'drizzle-orm';
import { masterDataOf, type ProductMasterData, type StoredProduct } from '../../../domain/master-data.ts';
import type { Db } from '../../platform/database/database.ts';
import type { ProductCode } from '../messages/command.ts';
import type { ProductList } from '../messages/outcome.ts';
import { batches } from '../tables.ts';

const PRODUCTS_PER_QUERY = 250;

const keyOf = ({ scheme, productCode }: ProductCode): string => `${scheme} ${productCode}`;

/** The products of an account's sets, in the order of their codes. Without codes it gives all of them. */
export async function findProducts(db: Db, accountId: string, codes: ProductCode[]): Promise<ProductList> {
  const { scheme, productCode, nhrn } = batches;
  const wanted = new Set(codes.map(keyOf));
  const isNamed =
    codes.length > 0
      ? inArray(
          productCode,
          codes.map((code) => code.productCode),
        )
      : undefined;
  const pageAfter = (last: string): Promise<StoredProduct[]> =>
    db
      .selectDistinctOn([productCode], { scheme, productCode, nhrn })
      .from(batches)
      .where(and(eq(batches.accountId, accountId), gt(productCode, last), isNamed))
      .orderBy(asc(productCode))
      .limit(PRODUCTS_PER_QUERY);

  const firstPage = await pageAfter('');
  async function* chunks(): AsyncGenerator<ProductMasterData[]> {
    for (let page = firstPage; ; ) {
      yield page.filter((product) => wanted.size === 0 || wanted.has(keyOf(product))).map(masterDataOf);
      const last = page[PRODUCTS_PER_QUERY - 1];
      if (!last) return;
      page = await pageAfter(last.productCode);
    }
  }
  return { isLarge: firstPage.length === PRODUCTS_PER_QUERY, products: chunks };
}
