import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeRole, TEAM_ROLE_LABELS } from '../../../contract/roles.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { api } from '../../api/client.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { supplierSession, useSession } from '../../api/session.ts';
import { GoToDestination } from '../../features/accounts/GoToDestination.tsx';
import { NameFields } from '../../features/accounts/NameFields.tsx';
import { SUPPLIER_SIGN_IN } from '../../features/accounts/supplier-sign-in.ts';
import { checkTerms, TermsConsent, useTermsVersion } from '../../features/registration/TermsConsent.tsx';
import { SignInSteps } from '../../features/second-factor/SignInSteps.tsx';
import { StepPage } from '../../features/second-factor/StepPage.tsx';
import { useKeptOverReload } from '../../features/second-factor/use-kept-over-reload.ts';
import { type SignInStep, startSignIn, useSignInStep } from '../../features/second-factor/use-sign-in-step.ts';
import { ROLE_DESCRIPTIONS } from '../../features/team/roles.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS, NewPasswordFields } from '../../ui/form/NewPasswordFields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';

const route = teamRoutes.accept;

function JoinForm({ token, onJoined }: { token: string; onJoined(next: SignInStep | undefined): void }): ReactNode {
  const currentTerms = useTermsVersion();
  const form = useApiForm({
    schema: route.body.omit({ token: true }),
    defaults: { ...NEW_PASSWORD_DEFAULTS, firstName: '', lastName: '', termsAccepted: false },
    check: (values) => ({ ...checkRepeat(values), ...checkTerms(values, currentTerms) }),
    async submit(values) {
      const { email } = await api(route, { body: { ...values, token } }).catch(async (error) => {
        // A guest gets no live events, so the terms on this page may be out of date.
        await refetch(['site']);
        throw error;
      });
      // The link cannot be used again. If this sign-in fails, the sign-in page says why.
      return startSignIn(SUPPLIER_SIGN_IN, { email, password: values.password }).catch(() => undefined);
    },
    onDone: onJoined,
  });
  return (
    <Form form={form} submitLabel="Join the team">
      <NameFields />
      <NewPasswordFields label="Password" />
      <TermsConsent />
      <CheckboxField name="activateNewsletter" label="Send me the newsletter" />
    </Form>
  );
}

export function AcceptInvitationPage(): ReactNode {
  const [{ t: token = 'missing' }] = useSearchParams();
  const signedInAs = useSession(supplierSession)?.email;
  const { step, onStep, isFinished } = useSignInStep(SUPPLIER_SIGN_IN);
  const [{ isInvitationUsed }, keep] = useKeptOverReload();
  const invitation = useApi(
    teamRoutes.readInvitation,
    { query: { t: token } },
    { staleTime: Number.POSITIVE_INFINITY, enabled: !isInvitationUsed },
  );
  function onJoined(next: SignInStep | undefined): void {
    keep({ isInvitationUsed: true });
    onStep(next);
  }
  if (isFinished) return <GoToDestination fallback="/portal" />;
  if (step) return <SignInSteps kind={SUPPLIER_SIGN_IN} step={step} onStep={onStep} frame={StepPage} />;
  if (isInvitationUsed)
    return (
      <StepPage title="You have joined the team">
        <Group>
          <ButtonLink to="/login">Sign in</ButtonLink>
        </Group>
      </StepPage>
    );
  if (invitation.error?.body.reason === 'token_invalid')
    return (
      <StepPage title="This invitation is no longer valid">
        <Text>
          {invitation.error.message} If you have already joined, <TextLink to="/login">sign in</TextLink>. Otherwise,
          use the link in the newest e-mail, or ask your colleague to invite you again.
        </Text>
      </StepPage>
    );
  const { data } = invitation;
  return (
    <Page
      width="text"
      title={data ? `Join ${data.companyName}` : 'Accept your invitation'}
      lead={data && `You are invited as ${describeRole(data.role)}, and will sign in as ${data.email}.`}
    >
      <Loaded query={invitation}>
        {({ role }) => (
          <Stack className="panel">
            <Text size="sm" c="dimmed">
              <b>{TEAM_ROLE_LABELS[role]}:</b> {ROLE_DESCRIPTIONS[role]}
            </Text>
            {signedInAs && (
              <Notice tone="info">
                This browser is signed in as {signedInAs}. When you join, it switches to your new account.
              </Notice>
            )}
            <JoinForm token={token} onJoined={onJoined} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
