import { productRoutes } from '../../../contract/products.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { mustBeRepeated } from '../../../domain/checks/requirements.ts';
import { useApi } from '../../api/queries.ts';
import type { StatusItem } from './statuses.tsx';

/**
 * Gives the name of the other country for which a check must keep its verdict, if there is one. The server refuses to
 * start a passed check of a shared run again, unless it used an interface version that is not accepted here.
 */
export function useKeptChecks(item: StatusItem | undefined): (grade: CheckGrade) => string | undefined {
  const query = { name: item?.productName ?? '' };
  const product = useApi(productRoutes.one, { query }, { enabled: item !== undefined }).data;
  const other = product?.versions
    .flatMap(({ baselines }) => baselines)
    .find(({ id, packageId }) => packageId === item?.baselineTestPackage.id && id !== item.id);
  return ({ check, verdict }) =>
    item && verdict === 'PASSED' && !mustBeRepeated(check, item.unmet) ? other?.countryName : undefined;
}
