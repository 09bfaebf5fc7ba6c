import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { registration } from '../../../contract/application.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { focusMain } from '../../ui/focus-main.ts';
import { useCaptcha } from '../../ui/form/captcha.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS } from '../../ui/form/NewPasswordFields.tsx';
import { countryOptions, type Option } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Step, Steps } from '../../ui/Steps.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { NameFields } from '../accounts/NameFields.tsx';
import { SupportEmail } from '../site/support-contacts.tsx';
import { ExistingCompanyHint } from './ExistingCompanyHint.tsx';
import { LoadRejectedApplication, type RejectedApplication } from './LoadRejectedApplication.tsx';
import { CompanySection, CustomersSection, PersonSection } from './registration-sections.tsx';
import { SharedDetailsNotice } from './SharedDetailsNotice.tsx';
import { EMPTY_PRODUCT, SoftwareFields, UkFields } from './SoftwareFields.tsx';
import { shownInRegistration } from './shown-fields.ts';
import { checkTerms, TermsConsent, useTermsVersion } from './TermsConsent.tsx';

interface SentRegistration {
  email: string;
  confirmationNeeded: boolean;
  notice?: string | undefined;
}

const SHOWN_REGISTRATION = z.transform(shownInRegistration<z.input<typeof registration>>).pipe(registration);

function explain({ body }: ApiError): Explanation | undefined {
  if (body.reason !== 'account_existed') return undefined;
  return {
    title: 'An account with this e-mail address already exists',
    text: (
      <>
        <TextLink to="/login">Sign in</TextLink> or <TextLink to="/password-reset">reset your password</TextLink>. If a
        country has accepted you, apply for other countries in <TextLink to="/portal/profile">your profile</TextLink>.
        If you were rejected,{' '}
        <TextLink to="/register" search={{ again: 'true' }}>
          apply again
        </TextLink>
        .
      </>
    ),
  };
}

function RegistrationForm({
  countries,
  earlier,
  onSent,
}: {
  countries: Option[];
  earlier: RejectedApplication | undefined;
  onSent(sent: SentRegistration): void;
}): ReactNode {
  const captcha = useCaptcha();
  const currentTerms = useTermsVersion();
  const form = useApiForm({
    schema: SHOWN_REGISTRATION,
    defaults: {
      ...NEW_PASSWORD_DEFAULTS,
      address: {},
      software: [EMPTY_PRODUCT],
      activityAreas: [],
      termsAccepted: false,
      ...(earlier && { ...earlier, passwordRepeat: earlier.password }),
    },
    check: (values) => ({ ...checkRepeat(values), ...checkTerms(values, currentTerms) }),
    submit: (values) =>
      captcha
        .guard((token) => api(applicationRoutes.register, { body: shownInRegistration(values) }, token))
        .catch(async (error: ApiError) => {
          // A guest gets no live events, so the terms and the countries on this page may be out of date.
          await refetch(['site']);
          throw error;
        }),
    onDone: (answer, { email }) => onSent({ ...answer, email: registration.shape.email.parse(email) }),
  });
  return (
    <Form form={form} submitLabel="Register" explain={explain} searchKey="again">
      {earlier ? (
        <Panel title="You" lead={`You apply again as ${earlier.email}.`}>
          <NameFields needsSalutation />
        </Panel>
      ) : (
        <PersonSection />
      )}
      <CompanySection>
        {earlier ? <SharedDetailsNotice countries={earlier.stillInReview} /> : <ExistingCompanyHint />}
      </CompanySection>
      <Panel
        title="Your software"
        lead="Each country that you choose reviews your registration separately. You can add more countries later."
      >
        <SoftwareFields countries={countries} />
        <UkFields />
      </Panel>
      <CustomersSection>
        <LongTextField name="furtherRemarks" label="Further remarks" rows={2} />
      </CustomersSection>
      <Panel title="Terms">
        <TermsConsent />
        <CheckboxField name="activateNewsletter" label="Send me the newsletter" />
        {captcha.widget}
      </Panel>
    </Form>
  );
}

function NextSteps({ email, confirmationNeeded, notice }: SentRegistration): ReactNode {
  const isDemo = useApi(siteRoutes.about, {}).data?.demo;
  return (
    <Page width="narrow" title={confirmationNeeded ? 'Check your inbox' : 'Your new application was sent'}>
      {notice && (
        <Notice tone="warn" title="Ask a colleague first">
          {notice} To be invited, <TextLink to="/login">enter your address and password</TextLink>, and withdraw this
          registration.
        </Notice>
      )}
      <Panel title="What happens next">
        <Steps>
          <Step title="Confirm your address" done={!confirmationNeeded}>
            {confirmationNeeded && (
              <>
                Open the link that we have mailed to <b>{email}</b>. If no mail comes,{' '}
                <TextLink to="/login">sign in</TextLink> to request it again.
              </>
            )}
          </Step>
          <Step title="Each country reviews your registration">We mail you every decision.</Step>
          <Step title="Sign in">One accepted country is enough to start.</Step>
        </Steps>
        {isDemo && (
          <Notice tone="info">
            This demo keeps its mail in <TextLink to="/demo">its own inbox</TextLink>.
          </Notice>
        )}
      </Panel>
    </Page>
  );
}

export function RegisterPage(): ReactNode {
  const [sent, setSent] = useState<SentRegistration>();
  const [earlier, setEarlier] = useState<RejectedApplication>();
  const isAgain = useSearchParams()[0].again === 'true';
  const isClosed = useApi(siteRoutes.about, {}).data?.registrationOpen === false;
  const countries = useApi(siteRoutes.countries, {});
  function showNextSteps(answer: SentRegistration): void {
    setSent(answer);
    window.scrollTo(0, 0);
    focusMain();
  }
  if (sent) return <NextSteps {...sent} />;
  return (
    <Page
      width="text"
      title={isAgain ? 'Apply again' : 'Register your company'}
      lead={
        isAgain ? (
          'Correct your details, and send them for a new review.'
        ) : (
          <>
            It takes about five minutes. Fields marked with * are required. If your company is already registered, ask a
            colleague to invite you. If a country has accepted you, apply for other countries in{' '}
            <TextLink to="/portal/profile">your profile</TextLink>. If you were rejected,{' '}
            <TextLink to="/register" search={{ again: 'true' }}>
              apply again
            </TextLink>
            .
          </>
        )
      }
    >
      {isClosed ? (
        <Notice tone="info" title="Registration is not open yet">
          It opens when the operator of this portal has published the legal texts. Please come back later.{' '}
          <SupportEmail />
        </Notice>
      ) : (
        <Loaded query={countries}>
          {(offered) =>
            isAgain && !earlier ? (
              <LoadRejectedApplication
                onLoaded={(loaded) => {
                  setEarlier(loaded);
                  focusMain();
                }}
              />
            ) : (
              <RegistrationForm
                key={String(isAgain)}
                countries={countryOptions(offered)}
                earlier={isAgain ? earlier : undefined}
                onSent={showNextSteps}
              />
            )
          }
        </Loaded>
      )}
    </Page>
  );
}
