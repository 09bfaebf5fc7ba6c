import { type ReactNode, useState } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { useApi } from '../../api/queries.ts';
import { supplierSession, useSession } from '../../api/session.ts';
import { Loading } from '../../ui/Loaded.tsx';
import { NewAuthenticator } from './NewAuthenticator.tsx';
import { SUPPLIER_SIGN_IN } from './supplier-sign-in.ts';

export function AuthenticatorPage(): ReactNode {
  const enabled = useSession(supplierSession) !== null;
  const { data, isLoading } = useApi(accountRoutes.profile, { query: {} }, { enabled });
  // Only the first load is awaited. The new session loads the profile again, and that must not restart the steps.
  const [hasStarted, setStarted] = useState(false);
  if (!isLoading && !hasStarted) setStarted(true);
  if (!hasStarted) return <Loading />;
  return <NewAuthenticator kind={SUPPLIER_SIGN_IN} account={data} accountPath="/portal/profile" homePath="/portal" />;
}
