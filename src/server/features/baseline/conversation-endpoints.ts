import { assignmentRoutes } from '../../../contract/assignments.ts';
import { commentReviewRoutes, commentRoutes, type NewComment } from '../../../contract/comments.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';
import { accountOfUser } from '../accounts/account.ts';
import { assign } from '../assignments/assignments.ts';
import { addStaffComment, addSupplierComment, type ReviewedItem } from '../conversation/add-comment.ts';
import { commentsOf } from '../conversation/comments.ts';
import { findCountry } from '../site/countries.ts';
import {
  findBaseline,
  isInReviewOrCertified,
  lockBaseline,
  ownedBy,
  reviewedBy,
  type Scope,
  submissionsOf,
  titleOfBaseline,
} from './baseline.ts';
import { assertHasPlace } from './places.ts';
import { gradeBaseline } from './runs.ts';

export function baselineConversationEndpoints(platform: Platform): Endpoint[] {
  const { config, db, throttle, transact } = platform;

  async function lockItem(tx: Db, scope: Scope, id: string): Promise<ReviewedItem> {
    const baseline = await lockBaseline(tx, scope, id);
    return {
      ...baseline,
      title: titleOfBaseline(baseline, (await findCountry(tx, baseline.country)).name),
      consoleUrl: `${config.publicUrl}/console/baselines/${id}`,
      topic: 'baselines',
      isInReview: baseline.status === 'CERTIFICATION_REQUESTED',
      submitterId: (await submissionsOf(tx, id))[0]?.submitterId,
    };
  }

  async function admit(authorId: string, scope: Scope, id: string, { testCase, step }: NewComment): Promise<void> {
    const baseline = await findBaseline(db, scope, id);
    await throttle.hit('comments', authorId);
    if (!testCase && !step) return;
    const [submitted] = isInReviewOrCertified(baseline) ? await submissionsOf(db, id) : [];
    const set = await findSet(db, baseline.supplierId, ['BASELINE'], baseline.setId);
    assertHasPlace(submitted?.grading ?? (await gradeBaseline(platform, baseline, set)), testCase, step);
  }

  return [
    endpoint(commentRoutes.ofBaseline, async ({ caller, params }) =>
      commentsOf(db, (await findBaseline(db, ownedBy(caller), params.id)).id, 'SUPPLIER'),
    ),
    endpoint(commentRoutes.onBaseline, async ({ caller, params: { id }, body }) => {
      await admit(caller.userId, ownedBy(caller), id, body);
      const author = { ...(await accountOfUser(db, caller.userId)).user, isApiToken: caller.isApiToken };
      return transact(async (t) => addSupplierComment(t, author, await lockItem(t.tx, ownedBy(caller), id), body));
    }),
    endpoint(commentReviewRoutes.ofBaseline, async ({ caller, params }) =>
      commentsOf(db, (await findBaseline(db, reviewedBy(caller), params.id)).id, 'STAFF'),
    ),
    endpoint(commentReviewRoutes.onBaseline, async ({ caller, params: { id }, body }) => {
      await admit(caller.staffId, reviewedBy(caller), id, body);
      const link = (): string => `${config.publicUrl}/portal/conversation?baseline=${id}`;
      return transact(async (t) =>
        addStaffComment(t, caller, await lockItem(t.tx, reviewedBy(caller), id), body, link),
      );
    }),
    endpoint(assignmentRoutes.baseline, ({ caller, params, body }) =>
      transact(async (t) => assign(t, caller, await lockItem(t.tx, reviewedBy(caller), params.id), body.staffId)),
    ),
  ];
}
