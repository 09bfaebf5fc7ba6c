import { registration } from '../../../contract/application.ts';
import type { CertificateBundle } from '../../../contract/credentials.ts';
import { ApiError } from '../../../contract/errors.ts';
import { TEMPLATE_BLANK } from '../../../contract/site.ts';
import { ACTIVITY_AREAS, LEGAL_TEXTS } from '../../../contract/vocabulary.ts';
import { generatePassword, hashPassword, newToken } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { Transaction } from '../../platform/transact.ts';
import { redeemTan } from '../../sandbox/pki/redeem-tan.ts';
import { addFirstUser, findFirstUser, newTan, updateSandboxUser } from '../../sandbox/users.ts';
import { accountByEmail } from '../accounts/account.ts';
import { createAccount, updateUser } from '../accounts/save-account.ts';
import { acceptUnreviewed } from '../registration/decide-registration.ts';
import { listCountries, saveCountry } from '../site/countries.ts';
import { currentLegalText, publishLegalText } from '../site/legal-texts.ts';
import { readSetting, saveSetting } from '../site/settings.ts';
import { acceptInvitation } from '../staff/invitations.ts';
import { addStaff, listStaff } from '../staff/manage-staff.ts';
import { assertNotUsedByServe } from './serve-marker.ts';

type SignIn = { email: string; password: string };

export interface DemoSecrets {
  supplier: SignIn;
  reviewer: SignIn;
  admin: SignIn;
  sandbox: { userId: string; password: string; bundle: CertificateBundle };
  inboxKey: string;
}

/** The names in the key store. */
export const SAMPLE_PASSWORDS = 'demo-passwords';
export const SAMPLES = 'demo-samples';

export const DEMO_ACTOR = 'demo';
export const SUPPORT_EMAIL = 'support@portal.example';
export const SAMPLE_EMAILS = {
  supplier: 'supplier@sample.example',
  reviewer: 'reviewer@sample.example',
  admin: 'admin@sample.example',
};
const SAMPLE_BLANKS: Record<string, string> = {
  'operator name': 'Sample Verification Organisation (demo)',
  'contact e-mail': SUPPORT_EMAIL,
};

/** No country has this calling code. */
export const SAMPLE_PHONE_START = '+999 ';

export const sampleEndpoints = (code: string): { iqeEndpoint: string; productionEndpoint: string } => ({
  iqeEndpoint: `https://iqe.${code}.nmvs.example`,
  productionEndpoint: `https://production.${code}.nmvs.example`,
});

/** `demo.json` and the inbox page promise that the sample supplier signs in with its password, as an owner. */
export function assertNotSample({ mode }: Config, { email }: { email: string }, advice: string): void {
  if (mode === 'demo' && email === SAMPLE_EMAILS.supplier)
    throw new ApiError(409, `The demo needs its sample supplier. ${advice}`);
}

export function hasSampleValues(legalText: string): boolean {
  return ['(sample: ', ...Object.values(SAMPLE_BLANKS)].some((value) => legalText.includes(value));
}

async function addSampleSite(transaction: Transaction): Promise<void> {
  const { tx } = transaction;
  if (await readSetting(tx, 'support')) return;
  await saveSetting(transaction, DEMO_ACTOR, 'support', { email: SUPPORT_EMAIL });
  for (const kind of LEGAL_TEXTS) {
    const { markdown } = await currentLegalText(tx, kind);
    await publishLegalText(
      transaction,
      DEMO_ACTOR,
      kind,
      markdown.replace(TEMPLATE_BLANK, (_, blank) => SAMPLE_BLANKS[blank] ?? `(sample: ${blank})`),
    );
  }
  for (const [index, { code, name, offered, baseline, chapter8Required, nams, serviceTime }] of (
    await listCountries(tx)
  ).entries()) {
    await saveCountry(transaction, DEMO_ACTOR, code, {
      ...{ name, offered, baseline, chapter8Required, nams, serviceTime: serviceTime ?? undefined },
      phone: `${SAMPLE_PHONE_START}555 01${10 + index}`,
      ...sampleEndpoints(code),
    });
  }
}

async function addSampleStaff(
  transaction: Transaction,
  { reviewer, admin }: Pick<DemoSecrets, 'reviewer' | 'admin'>,
): Promise<void> {
  const known = (await listStaff(transaction.tx)).map(({ email }) => email);
  const members = [
    {
      ...reviewer,
      name: 'Sample Reviewer',
      title: 'Reviewer (sample account)',
      role: 'REVIEWER',
      countries: ['be', 'pt'],
    },
    { ...admin, name: 'Sample Administrator', title: 'Administrator (sample account)', role: 'ADMIN', countries: [] },
  ] as const;
  for (const { password, countries, ...details } of members.filter(({ email }) => !known.includes(email))) {
    const { token } = await addStaff(transaction, DEMO_ACTOR, { ...details, countries: [...countries] });
    await acceptInvitation(transaction, token, await hashPassword(password));
  }
}

async function addSampleSupplier(transaction: Transaction, signIn: SignIn): Promise<string> {
  const existing = await accountByEmail(transaction.tx, signIn.email);
  if (existing) return existing.supplier.id;
  const form = registration.parse({
    ...signIn,
    salutation: 'ms',
    firstName: 'Sample',
    lastName: 'Supplier',
    companyName: 'Sample Pharmacy Software (demo)',
    address: { street: '1 Sample Street', zip: '1000', city: 'Sampletown', country: 'be' },
    phone: '+32 2 000 00 00',
    organizationForm: 'COMMERCIAL_SOFTWARE_SUPPLIER',
    software: [
      { productName: 'Sample Till', version: '1.0', supplier: 'Sample Pharmacy Software (demo)', country: 'be' },
    ],
    activityAreas: ACTIVITY_AREAS,
    termsAccepted: true,
  });
  const { user, supplier } = await createAccount(transaction, form, await hashPassword(signIn.password));
  await updateUser(transaction, user, { confirmedAt: transaction.now });
  await acceptUnreviewed(transaction, supplier.id, 'be', form.software);
  return supplier.id;
}

async function createSamples(platform: Platform): Promise<Omit<DemoSecrets, 'inboxKey'>> {
  const signIn = (email: string): SignIn => ({ email, password: generatePassword() });
  // The passwords are stored first, and each step below can be repeated.
  // So if the first start is interrupted, the next start completes it.
  const { sandboxPassword: password, ...signIns } = await platform.keys.obtain(SAMPLE_PASSWORDS, () => ({
    supplier: signIn(SAMPLE_EMAILS.supplier),
    reviewer: signIn(SAMPLE_EMAILS.reviewer),
    admin: signIn(SAMPLE_EMAILS.admin),
    sandboxPassword: generatePassword(),
  }));
  const secrets = { password: { plain: password, hash: await hashPassword(password) }, tan: await newTan() };
  const userId = await platform.transact(async (transaction) => {
    await addSampleSite(transaction);
    await addSampleStaff(transaction, signIns);
    const supplierId = await addSampleSupplier(transaction, signIns.supplier);
    const user = await findFirstUser(transaction.tx, supplierId);
    if (user) await updateSandboxUser(transaction, user, { tanHash: secrets.tan.hash });
    return user?.userId ?? addFirstUser(transaction, supplierId, secrets);
  });
  const bundle = await redeemTan(platform, { userId, password, tan: secrets.tan.plain }, DEMO_ACTOR);
  return { ...signIns, sandbox: { userId, password, bundle } };
}

/** The samples are created at the first start, and reused at every later start. */
export async function ensureSamples(platform: Platform): Promise<DemoSecrets> {
  const { exclusively, keys } = platform;
  const samples = await exclusively('demo', async () => {
    await assertNotUsedByServe(platform);
    return keys.obtain(SAMPLES, () => createSamples(platform));
  });
  return { ...samples, inboxKey: await keys.obtain('demo-inbox', () => newToken().token) };
}
