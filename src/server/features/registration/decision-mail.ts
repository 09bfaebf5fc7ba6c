import { HOW_TO_BE_INVITED } from '../../../contract/registration.ts';
import type { PastDecision } from '../../../contract/registration-review.ts';
import { REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import type { Block } from '../../platform/mail/blocks.ts';

/** What decides the next step that works for this supplier. */
export interface Situation {
  country: { name: string; offered: boolean };
  isDeactivated: boolean;
  isAcceptedElsewhere: boolean;
  isPendingElsewhere: boolean;
  hasSandboxUser: boolean;
}

function howToApplyAgain(situation: Situation, publicUrl: string): Block[] {
  const profile = `${publicUrl}/portal/profile`;
  if (situation.isDeactivated) return ['Your account is deactivated. If you have a question, please contact support.'];
  if (!situation.country.offered)
    return [
      `${situation.country.name} takes no applications at the moment. If you have a question, please contact support.`,
    ];
  if (situation.isAcceptedElsewhere)
    return ['You may apply again in your profile.', { button: 'Apply again', url: profile }];
  const register: Block[] = [
    'You may apply again. To do so, register again with the same e-mail address and password. The form starts with what you entered.',
    { button: 'Register again', url: `${publicUrl}/register?again=true` },
  ];
  return situation.isPendingElsewhere
    ? [
        ...register,
        { link: 'If another country has accepted you by then, apply in your profile instead', url: profile },
      ]
    : register;
}

export function decisionMail(
  { status, reason, message }: Pick<PastDecision, 'status' | 'reason' | 'message'>,
  situation: Situation,
  publicUrl: string,
): [subject: string, blocks: Block[]] {
  const registration = `Your registration for ${situation.country.name}`;
  const note: Block[] = message ? ['The reviewer wrote:', { quote: message }] : [];
  if (status === 'ACCEPTED')
    return [
      `${registration} was accepted`,
      [
        `You can now use the portal for ${situation.country.name}.`,
        ...note,
        situation.hasSandboxUser
          ? 'You can switch to this country in your profile.'
          : 'Next, request your sandbox username in your profile.',
        { button: 'Sign in', url: `${publicUrl}/login` },
      ],
    ];
  const why =
    reason && reason !== 'general_rejection' ? ` Reason: ${REJECTION_REASON_LABELS[reason].toLowerCase()}.` : '';
  const nextStep =
    status === 'REJECTED'
      ? howToApplyAgain(situation, publicUrl)
      : ['This decision is final for this country. If you think this is a mistake, please contact support.'];
  const canBeInvited = reason === 'multi_accounts' && status === 'REJECTED' && !situation.isAcceptedElsewhere;
  const invitation = canBeInvited ? [`A colleague can invite you to that account. ${HOW_TO_BE_INVITED}`] : [];
  return [
    `${registration} was rejected`,
    [`${registration} was not accepted.${why}`, ...note, ...invitation, ...nextStep],
  ];
}
