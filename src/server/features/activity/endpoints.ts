import { and, desc, eq, inArray } from 'drizzle-orm';
import type { z } from 'zod';
import { activityRoutes } from '../../../contract/activity.ts';
import { fullName } from '../../../contract/company.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import { peopleOf, type User } from '../accounts/account.ts';
import { baselines } from '../baseline/tables.ts';
import { listCountries } from '../site/countries.ts';
import { addressesOfStaff } from '../staff/former-addresses.ts';
import { isAbout, subjectsOf } from './company-entries.ts';
import { ACTIVITIES } from './describe-activity.ts';

type Route = typeof activityRoutes.list;

/** The company's people, by their present and earlier addresses. An entry has the address of its own time. */
async function peopleByAddress(db: Db, supplierId: string): Promise<Map<string, User>> {
  const people = new Map((await peopleOf(db, supplierId)).map((person) => [person.email, person]));
  const changes = await db
    .select()
    .from(auditTrail)
    .where(and(eq(auditTrail.subject, supplierId), eq(auditTrail.action, 'email.changed')))
    .orderBy(desc(auditTrail.id));
  for (const { actor, details } of changes) {
    const person = people.get(actor);
    if (person && typeof details.from === 'string' && !people.has(details.from)) people.set(details.from, person);
  }
  return people;
}

/** A staff address finds nothing, because the page must not tell who of the staff has acted. */
async function addressesOfActor(db: Db, people: Map<string, User>, actor: string): Promise<string[]> {
  const person = people.get(actor);
  if (person) return [...people.keys()].filter((address) => people.get(address) === person);
  return (await addressesOfStaff(db, [actor])).includes(actor) ? [] : [actor];
}

async function listActivity(
  db: Db,
  supplierId: string,
  query: z.output<Route['query']>,
): Promise<z.output<Route['response']>> {
  const people = await peopleByAddress(db, supplierId);
  const actions = [...ACTIVITIES].filter(([, { kind }]) => kind === (query.kind ?? kind)).map(([action]) => action);
  const matches = and(
    isAbout(await subjectsOf(db, supplierId)),
    inArray(auditTrail.action, actions),
    query.actor ? inArray(auditTrail.actor, await addressesOfActor(db, people, query.actor)) : undefined,
  );
  const rows = await db
    .select()
    .from(auditTrail)
    .where(matches)
    .orderBy(desc(auditTrail.id))
    .limit(query.limit)
    .offset(offsetOf(query));
  const ofStaff = await addressesOfStaff(
    db,
    rows.map(({ actor }) => actor),
  );
  const countries = await listCountries(db);
  const tested = await db
    .select({ id: baselines.id, name: baselines.productName, version: baselines.productVersion })
    .from(baselines)
    .where(
      inArray(
        baselines.id,
        rows.map(({ subject }) => subject),
      ),
    );
  const docs = rows.flatMap(({ id, at, actor, action, subject, details }) => {
    const activity = ACTIVITIES.get(action);
    if (!activity) return [];
    const person = people.get(actor);
    const baseline = tested.find((candidate) => candidate.id === subject);
    const codes = [details.country, details.countries].flat();
    const text = activity.describe({
      ...details,
      baseline: baseline && `${baseline.name} ${baseline.version}`,
      countryNames: countries.flatMap(({ code, name }) => (codes.includes(code) ? name : [])).join(', '),
    });
    const shownActor = !person && ofStaff.includes(actor) ? 'Portal staff' : actor;
    const who = { actor: shownActor, actorName: person && fullName(person), byToken: details.byToken === true };
    return { id, at, kind: activity.kind, ...who, text };
  });
  return toPage(docs, await db.$count(auditTrail, matches), query);
}

export function activityEndpoints({ db }: Platform): Endpoint[] {
  return [endpoint(activityRoutes.list, ({ caller, query }) => listActivity(db, caller.supplierId, query))];
}
