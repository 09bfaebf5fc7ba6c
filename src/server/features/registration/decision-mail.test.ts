import { expect, test } from 'vitest';
import type { PastDecision } from '../../../contract/registration-review.ts';
import { decisionMail, type Situation } from './decision-mail.ts';

const ALONE: Situation = {
  country: { name: 'Portugal', offered: true },
  isDeactivated: false,
  isAcceptedElsewhere: false,
  isPendingElsewhere: false,
  hasSandboxUser: false,
};

function mail(status: PastDecision['status'], changes: Partial<Situation>): { text: string; urls: string[] } {
  const [, blocks] = decisionMail({ status, reason: null, message: null }, { ...ALONE, ...changes }, '');
  const urls = blocks.flatMap((block) => (typeof block === 'object' && 'url' in block ? [block.url] : []));
  return { text: JSON.stringify(blocks), urls };
}

test.each<[Partial<Situation>, string[]]>([
  [{}, ['/register?again=true']],
  [{ isAcceptedElsewhere: true, isPendingElsewhere: true }, ['/portal/profile']],
  [{ isPendingElsewhere: true }, ['/register?again=true', '/portal/profile']],
  [{ isAcceptedElsewhere: true, isDeactivated: true }, []],
  [{ country: { name: 'Portugal', offered: false } }, []],
])('a rejection with %j links to %j, and a permanent one to nothing', (changes, urls) => {
  expect(mail('REJECTED', changes).urls).toEqual(urls);
  expect(mail('REJECTED', changes).text.includes('again')).toBe(urls.length > 0);
  expect(mail('REJECTED_PERMANENTLY', changes)).toEqual({ text: expect.not.stringContaining('again'), urls: [] });
});

test('an acceptance asks for a sandbox username only if the supplier has none', () => {
  expect(mail('ACCEPTED', {}).text).toContain('sandbox username');
  expect(mail('ACCEPTED', { hasSandboxUser: true }).text).not.toContain('sandbox username');
});
