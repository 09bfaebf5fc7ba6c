import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { accountRoutes } from '../../../contract/accounts.ts';
import { countryApplication } from '../../../contract/application.ts';
import type { Product } from '../../../contract/company.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { REJECTION_REASON_LABELS } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { supplierSession, useSession } from '../../api/session.ts';
import { type Profile, useMay } from '../../api/use-profile.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { countryOptions, type Option } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import { CountryStatus } from './CountryStatus.tsx';
import { describeProducts } from './describe-products.ts';
import { EMPTY_PRODUCT, SoftwareFields, UkFields, useSellsInUk } from './SoftwareFields.tsx';
import { shownInCountryApplication } from './shown-fields.ts';

type CountryRegistration = Profile['softwareCountry'][number];

const SHOWN_APPLICATION = z
  .transform(shownInCountryApplication<z.input<typeof countryApplication>>)
  .pipe(countryApplication);

function UkWebsite(): ReactNode {
  return useSellsInUk() && <TextField name="website" label="Website" autoComplete="url" inputMode="url" required />;
}

function ApplicationForm({
  profile,
  software,
  countries,
  onDone,
}: {
  profile: Profile;
  software: Product[];
  countries: Option[];
  onDone(): void;
}): ReactNode {
  const rejected = profile.softwareCountry.find(({ country }) => country === software[0]?.country);
  const form = useApiForm({
    schema: SHOWN_APPLICATION,
    defaults: {
      software,
      furtherRemarks: rejected?.furtherRemarks,
      website: profile.website,
      softwareCountrySupplements: profile.softwareCountrySupplements,
    },
    submit: (values) => api(applicationRoutes.applyForCountries, { body: shownInCountryApplication(values) }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Send the application">
      {rejected && (
        <Text size="sm" c="dimmed">
          If the reviewer asked for other company details, <TextLink to="/portal/company">correct them</TextLink> first.
        </Text>
      )}
      <SoftwareFields countries={countries} />
      <UkFields />
      <UkWebsite />
      <LongTextField name="furtherRemarks" label="Remarks for the reviewer" />
    </Form>
  );
}

function Decision({ country, countryName, reason, message, appliedAt, decidedAt }: CountryRegistration): ReactNode {
  return (
    <>
      {decidedAt ? `Decided on ${formatDate(decidedAt)}` : `Applied on ${formatDate(appliedAt)}`}
      {reason && reason !== 'general_rejection' && `: ${REJECTION_REASON_LABELS[reason].toLowerCase()}`}
      {message && (
        <Text size="sm" c="dimmed" style={{ whiteSpace: 'pre-line' }}>
          “{message}”
        </Text>
      )}
      <Text size="sm">
        <TextLink to="/portal/conversation" search={{ registration: country }}>
          Conversation with {countryName}
        </TextLink>
      </Text>
    </>
  );
}

export function CountryOverview({ profile }: { profile: Profile }): ReactNode {
  const active = useSession(supplierSession)?.selectedSoftwareCountry;
  const mayApply = useMay(applicationRoutes.applyForCountries);
  const offered = useApi(siteRoutes.countries, {}).data;
  const switchCountry = useAction(accountRoutes.switchCountry, supplierSession.set);
  const statusOf = (code: string): string | undefined =>
    profile.softwareCountry.find(({ country }) => country === code)?.status;
  const open = countryOptions(offered?.filter(({ code }) => [undefined, 'REJECTED'].includes(statusOf(code))));
  const appliedEverywhere = offered?.every(({ code }) => statusOf(code));
  const isRejectedPermanently = profile.softwareCountry.some(({ status }) => status === 'REJECTED_PERMANENTLY');
  const productsFor = (code: string): Product[] => profile.software.filter(({ country }) => country === code);

  const applyButton = (label: string, title: string, software: Product[], size?: string): ReactNode =>
    mayApply && (
      <DialogButton label={label} title={title} width="lg" size={size}>
        {(close) => <ApplicationForm profile={profile} software={software} countries={open} onDone={close} />}
      </DialogButton>
    );
  function action({ country, countryName, status }: CountryRegistration): ReactNode {
    if (country === active) return <Status tone="info">Active country</Status>;
    if (open.some(({ value }) => value === country))
      return applyButton('Apply again', `Apply again for ${countryName}`, productsFor(country), 'compact-sm');
    const select = (): void => switchCountry.mutate({ q: { selectedCountry: country } });
    return (
      status === 'ACCEPTED' && (
        <Button variant="default" size="compact-sm" loading={switchCountry.isPending} onClick={select}>
          Switch to {countryName}
        </Button>
      )
    );
  }

  return (
    <Panel
      title="Software countries"
      lead="The portal shows the documents, news and baseline tests of your active country. Your colleagues choose their own."
      actions={
        !appliedEverywhere &&
        applyButton('Apply for another country', 'Apply for another country', [
          { ...EMPTY_PRODUCT, ...profile.software[0], country: '' },
        ])
      }
    >
      <ErrorNotice error={switchCountry.error} />
      <DataTable
        label="Software countries"
        rows={profile.softwareCountry}
        rowKey={({ country }) => country}
        columns={[
          { header: 'Country', fit: true, cell: ({ countryName }) => <b>{countryName}</b> },
          { header: 'Status', fit: true, cell: ({ status }) => <CountryStatus status={status} /> },
          { header: 'Software', cell: ({ country }) => describeProducts(productsFor(country)) },
          { header: 'Review', cell: (registration) => <Decision {...registration} /> },
          { header: 'Action', fit: true, cell: action },
        ]}
      />
      {mayApply && appliedEverywhere && (
        <Notice tone="info" title={MESSAGES.appliedEverywhere}>
          {isRejectedPermanently && open.length === 0
            ? 'If you think that a permanent rejection is a mistake, please contact support.'
            : 'If a country rejects your registration, you can register for it again here, unless the rejection is permanent.'}
        </Notice>
      )}
    </Panel>
  );
}
