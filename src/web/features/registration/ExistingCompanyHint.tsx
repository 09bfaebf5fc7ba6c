import { useDebouncedValue } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { applicationRoutes, COMPANY_SEEMS_TO_EXIST } from '../../../contract/registration.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DEBOUNCE_DELAY } from '../../api/timing.ts';
import { Notice } from '../../ui/tones.tsx';

/** This is said before the form is sent, because an address that has registered cannot be invited. */
export function ExistingCompanyHint(): ReactNode {
  const [companyName = '', email = '', website = ''] = useWatch({ name: ['companyName', 'email', 'website'] });
  // The part before the @ is not needed, so it is not sent.
  const typed = JSON.stringify({ companyName, email: email.replace(/^[^@]*/, ''), website });
  const [settled] = useDebouncedValue(typed, DEBOUNCE_DELAY);
  const body = JSON.parse(settled);
  const { data } = useApi(applicationRoutes.checkCompany, { body }, { ...KEEP_ROWS, enabled: body.companyName !== '' });
  return (
    <div role="status">
      {data?.seemsToExist && (
        <Notice tone="warn" title="Ask a colleague first">
          {COMPANY_SEEMS_TO_EXIST} If yours is another company, go on.
        </Notice>
      )}
    </div>
  );
}
