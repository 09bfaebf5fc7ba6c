import { desc } from 'drizzle-orm';
import { demoRoutes } from '../../../contract/demo.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { DemoSecrets } from './sample-data.ts';
import { demoMail } from './tables.ts';

export function demoEndpoints({ db }: Platform, secrets: DemoSecrets): Endpoint[] {
  return [
    endpoint(demoRoutes.mail, async () =>
      (await db.select().from(demoMail).orderBy(desc(demoMail.id))).map((mail) => ({ ...mail, id: String(mail.id) })),
    ),
    endpoint(demoRoutes.accounts, async () => secrets),
  ];
}
