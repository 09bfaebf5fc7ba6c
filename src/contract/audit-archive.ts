import { z } from 'zod';
import { idParams } from './fields.ts';
import { routes } from './route.ts';

const download = {
  method: 'GET',
  summary:
    'Everything of a submission in one ZIP file, for an auditor: certificate, protocol, evidence, screenshots and a report',
  throttle: 'rendering',
  params: idParams,
  query: z.object({
    acknowledged: z
      .enum(['true', 'false'])
      .optional()
      .describe('Needed if the malware scan flagged a file: true includes that file, and false leaves it out'),
  }),
  response: 'file',
} as const;

export const auditArchiveRoutes = routes({
  own: { ...download, path: '/baseline/submissions/:id/archive', access: 'download' },
  reviewed: { ...download, path: '/console/submissions/:id/archive', access: 'reviewer' },
});
