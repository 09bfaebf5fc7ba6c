import { productRoutes } from '../../../contract/products.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { findBaseline, ownedBy, reviewedBy } from '../baseline/baseline.ts';
import { findProduct, listProducts } from './products.ts';

export function productEndpoints({ db }: Platform): Endpoint[] {
  return [
    endpoint(productRoutes.list, ({ caller, query }) => listProducts(db, caller.supplierId, query)),
    endpoint(productRoutes.one, ({ caller, query }) =>
      findProduct(db, ownedBy(caller), { supplierId: caller.supplierId, productName: query.name }),
    ),
    endpoint(productRoutes.ofBaseline, async ({ caller, params }) =>
      findProduct(db, reviewedBy(caller), await findBaseline(db, reviewedBy(caller), params.id)),
    ),
  ];
}
