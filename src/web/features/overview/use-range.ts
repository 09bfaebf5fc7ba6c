import { readTypedDay } from '../../../domain/typed-time.ts';
import { useSearchParams } from '../../ui/search-params.ts';

export type RangeQuery = Record<'from' | 'to' | 'country', string | undefined>;

/** The filters of the overview, as its routes take them. */
export function useRange(): RangeQuery {
  const [{ from = '', to = '', country }] = useSearchParams();
  return { from: readTypedDay(from), to: readTypedDay(to), country };
}
