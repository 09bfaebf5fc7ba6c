import { and, desc, eq, sql } from 'drizzle-orm';
import { supplierSignInRoutes } from '../../../contract/sign-ins.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmOwnPassword } from './account.ts';
import { isAlive } from './session-life.ts';
import { endSignIns } from './sessions.ts';
import { sessions } from './tables.ts';

export function signInEndpoints(platform: Platform): Endpoint[] {
  const { clock, db, transact } = platform;
  const { signInId, signedInAt, lastUsedAt, userId } = sessions;
  return [
    endpoint(supplierSignInRoutes.list, async ({ caller }) => {
      const rows = await db
        .select({ signInId, signedInAt, lastUsedAt: sql`max(${lastUsedAt})`.mapWith(lastUsedAt) })
        .from(sessions)
        .where(and(eq(userId, caller.userId), isAlive(sessions, clock())))
        .groupBy(signInId, signedInAt)
        .orderBy(desc(signedInAt));
      return rows.map((row) => ({ ...row, current: row.signInId === caller.signInId }));
    }),
    endpoint(supplierSignInRoutes.endOthers, async ({ caller, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await transact(async ({ tx, audit, publish }) => {
        await endSignIns(tx, caller.userId, caller.signInId);
        audit(caller.email, 'sign-ins.ended', caller.supplierId);
        publish(caller.supplierId, 'profile');
      });
    }),
  ];
}
