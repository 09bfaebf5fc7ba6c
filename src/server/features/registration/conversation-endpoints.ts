import { and, eq, type SQL } from 'drizzle-orm';
import { assignmentRoutes } from '../../../contract/assignments.ts';
import { type Comment, commentReviewRoutes, commentRoutes } from '../../../contract/comments.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Endpoint, endpoint, type StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfUser, type User } from '../accounts/account.ts';
import { lockCompany } from '../accounts/lock-company.ts';
import { assign } from '../assignments/assignments.ts';
import { addStaffComment, addSupplierComment, type ReviewedItem } from '../conversation/add-comment.ts';
import { commentsOf } from '../conversation/comments.ts';
import { findCountry } from '../site/countries.ts';
import { withinCountriesOf } from '../staff/scope.ts';
import { commentLinks, openCommentLink } from './comment-links.ts';
import { titleOfRegistration } from './find-registrations.ts';
import { registrations } from './tables.ts';

type Registration = typeof registrations.$inferSelect;

const reviewed = (reviewer: StaffCaller, id: string): SQL | undefined =>
  and(eq(registrations.id, id), withinCountriesOf(reviewer, registrations.country));
const own = (supplierId: string, country: string): SQL | undefined =>
  and(eq(registrations.supplierId, supplierId), eq(registrations.country, country));

async function find(db: Db, matches: SQL | undefined): Promise<Registration> {
  return found((await db.select().from(registrations).where(matches))[0], 'Registration');
}

export function registrationConversationEndpoints(platform: Platform): Endpoint[] {
  const { config, db, throttle, transact } = platform;

  /** A decision takes the same lock. The registration is read again after the wait. */
  async function lockItem(tx: Db, matches: SQL | undefined): Promise<ReviewedItem> {
    const { supplier } = found(await lockCompany(tx, (await find(tx, matches)).supplierId), 'Registration');
    const registration = await find(tx, matches);
    return {
      ...registration,
      title: titleOfRegistration(supplier.companyName, (await findCountry(tx, registration.country)).name),
      consoleUrl: `${config.publicUrl}/console/registrations/${registration.id}`,
      topic: 'registrations',
      isInReview: registration.status === 'PENDING_APPROVAL',
    };
  }

  async function commentAs(author: User, country: string, body: { text: string }): Promise<Comment> {
    await throttle.hit('comments', author.id);
    return transact(async (t) =>
      addSupplierComment(t, author, await lockItem(t.tx, own(author.supplierId, country)), body),
    );
  }

  return [
    endpoint(commentRoutes.ofRegistration, async ({ caller, params }) =>
      commentsOf(db, (await find(db, own(caller.supplierId, params.country))).id, 'SUPPLIER'),
    ),
    endpoint(commentRoutes.onRegistration, async ({ caller, params, body }) =>
      commentAs((await accountOfUser(db, caller.userId)).user, params.country, body),
    ),
    endpoint(commentRoutes.ofLinkedRegistration, async ({ query }) => {
      const { id, countryName } = (await openCommentLink(platform, query.t)).registration;
      return { countryName, comments: await commentsOf(db, id, 'SUPPLIER') };
    }),
    endpoint(commentRoutes.onLinkedRegistration, async ({ query, body }) => {
      const { user, registration } = await openCommentLink(platform, query.t);
      return commentAs(user, registration.country, body);
    }),
    endpoint(commentReviewRoutes.ofRegistration, async ({ caller, params }) =>
      commentsOf(db, (await find(db, reviewed(caller, params.id))).id, 'STAFF'),
    ),
    endpoint(commentReviewRoutes.onRegistration, async ({ caller, params, body }) => {
      const matches = reviewed(caller, params.id);
      const registration = await find(db, matches);
      if (registration.status === 'PENDING_EMAIL_CONFIRMATION' && !body.internal)
        throw new ApiError(409, 'The applicant has not confirmed its e-mail address, so you can write only a note.');
      await throttle.hit('comments', caller.staffId);
      const linkFor = await commentLinks(platform, registration);
      return transact(async (t) => addStaffComment(t, caller, await lockItem(t.tx, matches), body, linkFor));
    }),
    endpoint(assignmentRoutes.registration, ({ caller, params, body }) =>
      transact(async (t) => assign(t, caller, await lockItem(t.tx, reviewed(caller, params.id)), body.staffId)),
    ),
  ];
}
