import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { registration } from '../../../contract/application.ts';
import type { ApiError } from '../../../contract/errors.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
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
import { Notice, Status } from '../../ui/tones.tsx';
import { LegalText } from '../site/LegalText.tsx';
import { SupportEmail } from '../site/support-contacts.tsx';
import { CompanySection, CustomersSection, PersonSection } from './registration-sections.tsx';
import { EMPTY_PRODUCT, SoftwareFields, UkFields } from './SoftwareFields.tsx';

interface SentRegistration {
  email: string;
  confirmationNeeded: boolean;
}

function explain({ body }: ApiError): Explanation | undefined {
  if (body.reason !== 'account_existed') return undefined;
  return {
    title: 'An account with this e-mail address already exists',
    text: (
      <>
        <TextLink to="/login">Sign in</TextLink> or <TextLink to="/password-reset">reset your password</TextLink>. To
        apply again after a rejection, use the password of that account here.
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
  const [termsRead, setTermsRead] = useState(false);
  const form = useApiForm({
    schema: registration,
    defaults: {
      ...NEW_PASSWORD_DEFAULTS,
      address: {},
      software: [EMPTY_PRODUCT],
      activityAreas: [],
      termsAccepted: false,
    },
    check: (values) => ({
      ...checkRepeat(values),
      termsAccepted: values.termsAccepted && !termsRead && MESSAGES.readTermsFirst,
    }),
    submit: (body) => captcha.guard((token) => api(applicationRoutes.register, { body }, token)),
    onDone: (answer, { email }) => onSent({ ...answer, email: registration.shape.email.parse(email) }),
  });
  function finishReading(close: () => void): void {
    setTermsRead(true);
    if (form.fields.getValues('termsAccepted')) form.fields.clearErrors('termsAccepted');
    close();
  }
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
        <Group>
          <DialogButton label="Read the terms and conditions" title="Terms and conditions" width="xl">
            {(close) => (
              <Stack align="flex-start">
                <LegalText kind="terms" />
                <Button onClick={() => finishReading(close)}>I have read them</Button>
              </Stack>
            )}
          </DialogButton>
          {termsRead && <Status tone="good">Read</Status>}
        </Group>
        <CheckboxField name="termsAccepted" label="I accept the terms and conditions" required />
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
    // The focused button will be removed and the URL does not change, so the focus must be moved here.
    document.getElementById('main')?.focus({ preventScroll: true });
  }
  if (sent) return <NextSteps {...sent} />;
  return (
    <Page
      width="text"
      title="Register your company"
      lead="It takes about five minutes. Fields marked with * are required."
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
