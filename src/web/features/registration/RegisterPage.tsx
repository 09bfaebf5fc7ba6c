import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { registration, TERMS_CHANGED } from '../../../contract/application.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { refetch, useApi } from '../../api/queries.ts';
import { focusMain } from '../../ui/focus-main.ts';
import { useCaptcha } from '../../ui/form/captcha.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { checkRepeat, NEW_PASSWORD_DEFAULTS } from '../../ui/form/NewPasswordFields.tsx';
import { countryOptions, type Option } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Step, Steps } from '../../ui/Steps.tsx';
import { Notice } from '../../ui/tones.tsx';
import { SupportEmail } from '../site/support-contacts.tsx';
import { CompanySection, CustomersSection, PersonSection } from './registration-sections.tsx';
import { EMPTY_PRODUCT, SoftwareFields, UkFields } from './SoftwareFields.tsx';
import { shownInRegistration } from './shown-fields.ts';
import { TermsConsent, useTermsVersion } from './TermsConsent.tsx';

interface SentRegistration {
  email: string;
  confirmationNeeded: boolean;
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
        If you were rejected and may apply again, use the password of that account here.
      </>
    ),
  };
}

function RegistrationForm({
  countries,
  onSent,
}: {
  countries: Option[];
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
    },
    check: (values) => ({
      ...checkRepeat(values),
      termsAccepted:
        values.termsVersion === undefined
          ? values.termsAccepted && MESSAGES.readTermsFirst
          : values.termsVersion !== currentTerms && TERMS_CHANGED,
    }),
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
    <Form form={form} submitLabel="Register" explain={explain}>
      <PersonSection />
      <CompanySection />
      <Panel
        title="Your software"
        lead="Each country that you choose reviews your registration separately. You can add more countries later."
      >
        <SoftwareFields countries={countries} />
        <UkFields />
      </Panel>
      <CustomersSection />
      <Panel title="Terms">
        <TermsConsent />
        <CheckboxField name="activateNewsletter" label="Send me the newsletter" />
        {captcha.widget}
      </Panel>
    </Form>
  );
}

function NextSteps({ email, confirmationNeeded }: SentRegistration): ReactNode {
  const isDemo = useApi(siteRoutes.about, {}).data?.demo;
  return (
    <Page width="narrow" title={confirmationNeeded ? 'Check your inbox' : 'Your new application was sent'}>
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
      title="Register your company"
      lead={
        <>
          It takes about five minutes. Fields marked with * are required. If a country has already accepted you, apply
          for other countries in <TextLink to="/portal/profile">your profile</TextLink> instead.
        </>
      }
    >
      {isClosed ? (
        <Notice tone="info" title="Registration is not open yet">
          It opens when the operator of this portal has published the legal texts. Please come back later.{' '}
          <SupportEmail />
        </Notice>
      ) : (
        <Loaded query={countries}>
          {(offered) => <RegistrationForm countries={countryOptions(offered)} onSent={showNextSteps} />}
        </Loaded>
      )}
    </Page>
  );
}
