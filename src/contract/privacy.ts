import { z } from 'zod';
import { givenPassword, idParams, paragraphs } from './fields.ts';
import { routes } from './route.ts';

const exportQuery = z.object({ log: z.enum(['true', 'false']).default('true') });

export const privacyRoutes = routes({
  exportOwn: {
    method: 'GET',
    path: '/user/export',
    summary: 'All stored data about the caller’s company, as a ZIP. With log=false, the sandbox calls are left out',
    access: 'supplier',
    query: exportQuery,
    response: 'file',
  },
  deleteOwn: {
    method: 'POST',
    path: '/user/delete',
    summary: 'Delete the caller’s account permanently. Only its certificates are kept',
    access: 'supplier',
    body: z.object({ currentPassword: givenPassword }),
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
