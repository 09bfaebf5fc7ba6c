import { z } from 'zod';
import { credentials } from './accounts.ts';
import { givenPassword, idParams, paragraphs } from './fields.ts';
import { routes } from './route.ts';

const exportQuery = z.object({ log: z.enum(['true', 'false']).default('true') });

export const privacyRoutes = routes({
  exportOwn: {
    method: 'GET',
    path: '/user/export',
    summary: 'All stored data about the caller’s company, as a ZIP. With log=false, the sandbox calls are left out',
    access: 'supplier',
    needs: 'manage',
    query: exportQuery,
    response: 'file',
  },
  deleteOwn: {
    method: 'POST',
    path: '/user/delete',
    summary: 'Delete the caller’s company and all its people permanently. Only its certificates are kept',
    access: 'supplier',
    needs: 'manage',
    body: z.object({ currentPassword: givenPassword }),
  },
  exportPerson: {
    method: 'GET',
    path: '/user/me/export',
    summary: 'All stored data about the caller as a person, as a ZIP',
    access: 'supplier',
    response: 'file',
  },
  deletePerson: {
    method: 'POST',
    path: '/user/me/delete',
    summary: 'Leave the company, and delete the caller’s own data. Answers 409 for the last owner',
    access: 'supplier',
    needs: 'read',
    body: z.object({ currentPassword: givenPassword }),
  },
  withdrawRegistration: {
    method: 'POST',
    path: '/user/register/withdraw',
    summary: 'Delete a company that no country has accepted, so that its address can be invited to another one',
    access: 'public',
    throttle: 'signIn',
    body: credentials,
  },
  exportSupplier: {
    method: 'GET',
    path: '/console/suppliers/:id/export',
    summary: 'All stored data about a supplier, as a ZIP',
    access: 'admin',
    params: idParams,
    query: exportQuery,
    response: 'file',
  },
  deleteSupplier: {
    method: 'DELETE',
    path: '/console/suppliers/:id',
    summary: 'Delete a supplier’s account permanently. Only its certificates are kept',
    access: 'admin',
    params: idParams,
  },
  revokeOrphanedCertificate: {
    method: 'POST',
    path: '/console/certificates/:id/revoke',
    summary: 'Revoke a certificate of a deleted supplier. Other certificates are revoked through their baseline',
    access: 'admin',
    params: idParams,
    body: z.object({ message: paragraphs(2000) }),
  },
});
