import { and, desc, eq } from 'drizzle-orm';
import { type Comment, MAX_COMMENTS, type NewComment } from '../../../contract/comments.ts';
import { fullName } from '../../../contract/company.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { describePlace } from '../../../domain/checks/waivers.ts';
import { after, MINUTE } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { accountOfContact, peopleOf, type User } from '../accounts/account.ts';
import { mailUser } from '../accounts/mail-user.ts';
import { type Actor, recordActivity } from '../accounts/record-activity.ts';
import { findAssignee, type QueueItem } from '../assignments/assignments.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { type StoredComment, toComment } from './comments.ts';
import { endPause, openPauseOf, startPause } from './pauses.ts';
import { comments } from './tables.ts';

/** A baseline or a registration, whose lock the caller holds. */
export interface ReviewedItem extends QueueItem {
  supplierId: string;
  isInReview: boolean;
  /** Gets the mails too, beside the owners and the people who have commented. */
  submitterId?: string | undefined;
}

type Draft = Omit<StoredComment, 'id' | 'number' | 'pauseId' | 'at'>;

const REPEAT_WINDOW = 10 * MINUTE;

function draftOf(
  item: ReviewedItem,
  author: Pick<Draft, 'side' | 'authorId' | 'authorName'>,
  given: NewComment,
): Draft {
  const { text, testCase = null, step = null, internal = false } = given;
  return { itemId: item.id, ...author, text, testCase, step, internal };
}

const isLike = ({ itemId, internal }: Draft) => and(eq(comments.itemId, itemId), eq(comments.internal, internal));

/** A comment that is sent again because its reply was lost is stored only once. */
async function findRepeated({ tx, now }: Transaction, draft: Draft, isQuestion: boolean): Promise<Comment | undefined> {
  const [last] = await tx.select().from(comments).where(isLike(draft)).orderBy(desc(comments.number)).limit(1);
  if (!last || last.at < after(now, -REPEAT_WINDOW)) return undefined;
  const comment = toComment(last, await openPauseOf(tx, draft.itemId));
  const isSame = (['authorId', 'text', 'testCase', 'step'] as const).every((key) => last[key] === draft[key]);
  return isSame && comment.awaitsAnswer === isQuestion ? comment : undefined;
}

async function store(
  transaction: Transaction,
  item: ReviewedItem,
  draft: Draft,
  isQuestion: boolean,
): Promise<Comment> {
  const { tx, now, publish } = transaction;
  // An open question can always be answered.
  const isAnswer = draft.side === 'SUPPLIER' && (await openPauseOf(tx, item.id)) !== undefined;
  if (!isAnswer && (await tx.$count(comments, isLike(draft))) >= MAX_COMMENTS)
    throw new ApiError(409, `This conversation has reached its limit of ${MAX_COMMENTS} comments.`);
  const pauseId = isQuestion ? await startPause(transaction, item.id) : undefined;
  const stored = only(
    await tx
      .insert(comments)
      .values({ ...draft, pauseId, at: now })
      .returning(),
  );
  publish('staff', 'comments', item.topic);
  if (!draft.internal) publish(item.supplierId, 'comments', 'activity');
  return toComment(stored, pauseId);
}

function quoted({ by, testCase, step, text }: Comment): Block[] {
  return [`${by} wrote${testCase ? ` about ${describePlace({ testCase, step })}` : ''}:`, { quote: text }];
}

async function readersOf(tx: Db, { id, supplierId, submitterId }: ReviewedItem): Promise<User[]> {
  const authors = await tx.selectDistinct({ id: comments.authorId }).from(comments).where(eq(comments.itemId, id));
  const involved = [submitterId, ...authors.map((author) => author.id)];
  return (await peopleOf(tx, supplierId)).filter((person) => person.role === 'OWNER' || involved.includes(person.id));
}

export async function addStaffComment(
  transaction: Transaction,
  reviewer: StaffCaller,
  item: ReviewedItem,
  given: NewComment,
  linkFor: (reader: User) => string,
): Promise<Comment> {
  const { tx, audit, enqueue } = transaction;
  const { question = false, internal = false } = given;
  if (question && internal) throw invalidInput({ question: 'The supplier cannot answer an internal note.' });
  if (question && !item.isInReview)
    throw new ApiError(409, 'This is not in review, so it cannot wait for an answer. Send a comment instead.');
  if (question && (await accountOfContact(tx, item.supplierId)).supplier.deactivatedAt)
    throw new ApiError(409, 'This supplier is deactivated, so it cannot answer a question.');
  const draft = draftOf(item, { side: 'STAFF', authorId: reviewer.staffId, authorName: reviewer.name }, given);
  const repeated = await findRepeated(transaction, draft, question);
  if (repeated) return repeated;
  const comment = await store(transaction, item, draft, question);
  const action = internal ? 'review.noted' : question ? 'review.asked' : 'review.commented';
  audit(reviewer.email, action, item.id, { country: item.country });
  if (internal) {
    const assignee = await findAssignee(tx, item);
    const blocks = [...quoted(comment), { button: 'Open the conversation', url: item.consoleUrl }];
    if (assignee && assignee.id !== reviewer.staffId)
      enqueue(sendMailJob, { to: assignee.email, subject: `An internal note on ${item.title}`, blocks });
    return comment;
  }
  for (const reader of await readersOf(tx, item))
    mailUser(transaction, reader, `${question ? 'A question about' : 'A comment on'} ${item.title}`, [
      ...quoted(comment),
      ...(question ? ['The review continues when you have answered.'] : []),
      { button: question ? 'Answer the question' : 'Open the conversation', url: linkFor(reader) },
    ]);
  return comment;
}

export async function addSupplierComment(
  transaction: Transaction,
  author: User & Actor,
  item: ReviewedItem,
  given: Omit<NewComment, 'internal' | 'question'>,
): Promise<Comment> {
  const { tx, enqueue } = transaction;
  const draft = draftOf(item, { side: 'SUPPLIER', authorId: author.id, authorName: fullName(author) }, given);
  const repeated = await findRepeated(transaction, draft, false);
  if (repeated) return repeated;
  const comment = await store(transaction, item, draft, false);
  const isAnswer = await endPause(transaction, item);
  // Its subject is the company. The activity page, and a person's deletion, would not find a discarded baseline.
  recordActivity(transaction, author, 'review.replied', { name: item.title });
  const subject = `${isAnswer ? 'An answer about' : 'A comment on'} ${item.title}`;
  const blocks = [...quoted(comment), { button: 'Open the conversation', url: item.consoleUrl }];
  const assignee = await findAssignee(tx, item);
  if (assignee) enqueue(sendMailJob, { to: assignee.email, subject, blocks });
  else await mailReviewers(transaction, item.country, subject, blocks);
  return comment;
}
