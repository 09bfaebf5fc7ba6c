import type { ReactNode } from 'react';
import { staffRoutes } from '../../../contract/staff.ts';
import { useApi } from '../../api/queries.ts';
import { staffSession, useSession } from '../../api/session.ts';
import { NewAuthenticator } from '../accounts/NewAuthenticator.tsx';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

export function NewAuthenticatorPage(): ReactNode {
  const me = useApi(staffRoutes.me, {}, { enabled: useSession(staffSession) !== null }).data;
  return <NewAuthenticator kind={STAFF_SIGN_IN} account={me} accountPath="/console/account" homePath="/console" />;
}
