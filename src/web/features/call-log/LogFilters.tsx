import type { ReactNode } from 'react';
import type { z } from 'zod';
import type { callLogRoutes } from '../../../contract/call-log.ts';
import { CAUSE_NAMES, CAUSES } from '../../../domain/diagnosis/causes.ts';
import { OPERATIONS } from '../../../domain/operations.ts';
import { isGivenByRules, LOGGED_OUTCOMES, RETURN_CODE_NAMES } from '../../../domain/return-codes.ts';
import { Filters, PeriodFilter, periodOf, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { oneOf, useSearchParams } from '../../ui/search-params.ts';
import { UserFilter } from './CallUser.tsx';
import { describeOperation } from './describe-operation.ts';
import { OUTCOME_LABELS } from './ReturnCode.tsx';

export const NO_FILTERS = {
  search: undefined,
  user: undefined,
  operation: undefined,
  outcome: undefined,
  code: undefined,
  cause: undefined,
  from: undefined,
  to: undefined,
  page: undefined,
};

const OPERATION_OPTIONS = [
  { value: 'ping', label: 'Ping' },
  ...OPERATIONS.filter(({ form, service }) => service && form !== 'ping')
    .map(({ code }) => ({ value: code, label: describeOperation(code) }))
    .sort((a, b) => a.value.localeCompare(b.value)),
];
/** The other codes come only from simulated failures. */
const CODE_OPTIONS = [
  ...RETURN_CODE_NAMES.filter(isGivenByRules),
  ...RETURN_CODE_NAMES.filter((code) => !isGivenByRules(code)),
].map((code) => ({ value: code, label: code }));
const CAUSE_OPTIONS = CAUSE_NAMES.map((value) => ({ value, label: CAUSES[value].title })).sort((a, b) =>
  a.label.localeCompare(b.label),
);

type Chosen = Omit<z.input<typeof callLogRoutes.download.query>, 'packageId'>;

export function useLogFilters(): Chosen {
  const [params] = useSearchParams();
  return {
    search: params.search,
    userId: params.user,
    operation: params.operation,
    outcome: oneOf(LOGGED_OUTCOMES, params.outcome),
    returnCode: oneOf(RETURN_CODE_NAMES, params.code),
    cause: oneOf(CAUSE_NAMES, params.cause),
    ...periodOf(params),
  };
}

export function LogFilters(): ReactNode {
  return (
    <Filters>
      <SearchFilter name="search" label="Search" placeholder="Serial, id, SubUserId or software" />
      <UserFilter />
      <SelectFilter name="operation" label="Operation" options={OPERATION_OPTIONS} />
      <SelectFilter name="outcome" label="Outcome" options={OUTCOME_LABELS} />
      <SelectFilter name="code" label="Return code" options={CODE_OPTIONS} />
      <SelectFilter name="cause" label="Cause" options={CAUSE_OPTIONS} />
      <PeriodFilter />
    </Filters>
  );
}
