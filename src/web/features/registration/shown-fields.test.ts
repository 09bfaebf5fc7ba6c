import { expect, test } from 'vitest';
import { shownInCountryApplication, shownInRegistration } from './shown-fields.ts';

const uk = { website: 'typed', softwareCountrySupplements: { nhsId: 'typed' } };
const sellingIn = (country: string) => ({ software: [{ country }], ...uk });

test('a registration holds the remarks of the chosen areas only', () => {
  const values = { software: [], activityAreas: ['HOSPITAL'], hospitalRemarks: 'shown', otherRemarks: 'hidden' };
  expect(shownInRegistration(values)).toEqual({ ...values, otherRemarks: undefined });
});

test('a registration holds the UK fields only for software or an address there', () => {
  expect(shownInRegistration(sellingIn('be'))).toEqual({ software: [{ country: 'be' }], website: 'typed' });
  expect(shownInRegistration(sellingIn('uk'))).toMatchObject(uk);
  expect(shownInRegistration({ ...sellingIn('be'), address: { country: 'gb' } })).toMatchObject(uk);
});

test('an application for a country holds the website and the UK fields only for the UK', () => {
  expect(shownInCountryApplication(sellingIn('be'))).toEqual({ software: [{ country: 'be' }] });
  expect(shownInCountryApplication(sellingIn('uk'))).toMatchObject(uk);
});
