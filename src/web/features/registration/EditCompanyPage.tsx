import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { wholeCompany } from '../../../contract/application.ts';
import { companyDetails, fullName } from '../../../contract/company.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { whyNotAllowed } from '../../../contract/roles.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { REMARK_FIELDS } from '../../../contract/vocabulary.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { type Profile, useMay, useProfile } from '../../api/use-profile.ts';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { useHasUnsavedInput } from '../../ui/unsaved-input.ts';
import { CompanySection, CustomersSection } from './registration-sections.tsx';
import { SharedDetailsNotice } from './SharedDetailsNotice.tsx';
import { SoftwareFields, UkFields } from './SoftwareFields.tsx';
import { shownInRegistration } from './shown-fields.ts';

type Values = z.input<typeof wholeCompany>;

const route = applicationRoutes.changeCompany;
const SHOWN_COMPANY = z.transform(shownInRegistration<Values>).pipe(wholeCompany);
/** The remarks of an area that is no longer chosen are hidden, and must be cleared. */
const NO_REMARKS = Object.fromEntries(Object.values(REMARK_FIELDS).map((name) => [name, '']));

function CompanyForm({ profile }: { profile: Profile }): ReactNode {
  const { companyName, software, softwareCountry, contact, companyRevision } = profile;
  const navigate = useNavigate();
  const members = useApi(teamRoutes.list, {}).data?.members ?? [contact];
  const form = useApiForm({
    schema: SHOWN_COMPANY,
    defaults: { ...companyDetails.parse(profile), companyName, software, contactId: contact.id },
    revision: companyRevision,
    check(values) {
      const missing = softwareCountry.find(
        ({ country }) => !values.software.some((product) => product.country === country),
      );
      return { 'software.0.country': missing && `Keep at least one product for ${missing.countryName}.` };
    },
    submit: (values, revision) => api(route, { body: { ...NO_REMARKS, ...shownInRegistration(values), revision } }),
    onDone: () =>
      void navigate({ to: '/portal/profile', search: { company: 'saved' }, hash: 'company', ignoreBlocker: true }),
  });
  const inReview = softwareCountry.filter(({ status }) => status.startsWith('PENDING'));
  return (
    <Form
      form={form}
      submitLabel="Save the changes"
      aside={
        <ButtonLink variant="default" size="md" to="/portal/profile">
          Cancel
        </ButtonLink>
      }
    >
      <CompanySection>
        <SelectField
          name="contactId"
          label="Contact person"
          description="Reviewers see this person’s name and e-mail address"
          options={members.map((member) => ({ value: member.id, label: `${fullName(member)} (${member.email})` }))}
          required
        />
        <SharedDetailsNotice countries={inReview.map(({ countryName }) => countryName)} />
      </CompanySection>
      <Panel
        title="Your software"
        lead="These are the countries that you have applied for. Apply for further ones in your profile."
      >
        <SoftwareFields
          countries={softwareCountry.map(({ country, countryName }) => ({ value: country, label: countryName }))}
        />
        <UkFields />
      </Panel>
      <CustomersSection />
    </Form>
  );
}

export function EditCompanyPage(): ReactNode {
  // If the role is lowered meanwhile, the typed text stays, and saving says why it is refused.
  const showsForm = [useMay(route), useHasUnsavedInput()].includes(true);
  return (
    <Page
      width="text"
      above={<TextLink to="/portal/profile">Back to your profile</TextLink>}
      title="Company details"
      lead="Your reviewers see what you change. Certificates that have been issued keep the name that was signed."
    >
      <Loaded query={useProfile()}>
        {(profile) =>
          showsForm ? (
            <CompanyForm profile={profile} />
          ) : (
            <Notice tone="info">{whyNotAllowed(profile.role, 'manage')}</Notice>
          )
        }
      </Loaded>
    </Page>
  );
}
