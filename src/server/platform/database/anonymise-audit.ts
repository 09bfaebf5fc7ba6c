import { and, lt, type SQL, sql } from 'drizzle-orm';
import { auditTrail } from '../tables.ts';
import type { Db } from './database.ts';

const anyOf = (values: string[]): SQL => sql`any(${sql.param(values)}::text[])`;

/** The rows about `subjects` are kept under an alias. If one of `actors` made the row, its actor and details are removed too. */
export async function anonymiseAudit(
  tx: Db,
  alias: string,
  { subjects, actors }: { subjects: string[]; actors: string[] },
): Promise<void> {
  const { actor, subject, details } = auditTrail;
  await tx
    .update(auditTrail)
    .set({
      subject: alias,
      actor: sql`case when ${actor} = ${anyOf(actors)} then ${alias} else ${actor} end`,
      details: sql`case when ${actor} = ${anyOf(actors)} then '{}' else ${details} - 'email' end`,
    })
    .where(sql`${subject} = ${anyOf(subjects)}`);
}

/** Replaces one person's addresses in the rows about `subjects`. What the person did stays readable. */
export async function anonymisePerson(
  tx: Db,
  alias: string,
  { subjects, addresses }: { subjects: string[]; addresses: string[] },
): Promise<void> {
  const { actor, subject, details } = auditTrail;
  const isActor = sql`${actor} = ${anyOf(addresses)}`;
  const isNamed = sql`${details} ->> 'email' = ${anyOf(addresses)}`;
  await tx
    .update(auditTrail)
    .set({
      actor: sql`case when ${isActor} then ${alias} else ${actor} end`,
      details: sql`(case when ${isActor} then ${details} - 'from' else ${details} end)
        || case when ${isNamed} then jsonb_build_object('email', ${alias}::text) else '{}' end`,
    })
    .where(sql`${subject} = ${anyOf(subjects)} and (${isActor} or ${isNamed})`);
}

/** The rows are kept. An IP address is useful only for checking a recent sign-in. */
export async function forgetIpAddresses(db: Db, before: Date): Promise<void> {
  const { at, details } = auditTrail;
  await db
    .update(auditTrail)
    .set({ details: sql`${details} - 'ip'` })
    .where(and(lt(at, before), sql`${details} ? 'ip'`));
}
