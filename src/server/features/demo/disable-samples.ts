import { and, eq, inArray } from 'drizzle-orm';
import { LEGAL_TEXT_LABELS } from '../../../contract/vocabulary.ts';
import { verifyPassword } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { Transaction } from '../../platform/transact.ts';
import { sandboxUsers } from '../../sandbox/tables.ts';
import { accountByEmail } from '../accounts/account.ts';
import { setActiveWithoutMail } from '../accounts/set-supplier-active.ts';
import { listCountries, saveCountry } from '../site/countries.ts';
import { withdrawLegalTexts } from '../site/legal-texts.ts';
import { clearSetting, readSetting } from '../site/settings.ts';
import { forceDisableStaff } from '../staff/manage-staff.ts';
import { staff } from '../staff/tables.ts';
import {
  DEMO_ACTOR,
  type DemoSecrets,
  hasSampleValues,
  SAMPLE_EMAILS,
  SAMPLE_PASSWORDS,
  SAMPLE_PHONE_START,
  SAMPLES,
  SUPPORT_EMAIL,
  sampleEndpoints,
} from './sample-data.ts';
import { markUsedByServe, SERVE_ACTOR } from './serve-marker.ts';

type StaffSignIns = Pick<DemoSecrets, 'admin' | 'reviewer'>;

/** A sample account whose address was changed is still disabled if it has a demo password. */
async function disableSampleStaff(transaction: Transaction, { admin, reviewer }: StaffSignIns): Promise<string[]> {
  const { tx } = transaction;
  const addedByDemo = and(eq(auditTrail.actor, DEMO_ACTOR), eq(auditTrail.action, 'staff.added'));
  const times = tx.select({ at: auditTrail.at }).from(auditTrail).where(addedByDemo);
  const members = await tx
    .select()
    .from(staff)
    .where(and(eq(staff.disabled, false), inArray(staff.createdAt, times)));
  const disabled: string[] = [];
  for (const { id, email, passwordHash } of members) {
    const matches = await Promise.all(
      [admin, reviewer].map((sample) => sample.email === email || verifyPassword(passwordHash, sample.password)),
    );
    if (!matches.includes(true)) continue;
    await forceDisableStaff(transaction, SERVE_ACTOR, id);
    disabled.push(email);
  }
  return disabled.sort();
}

/** The supplier is also looked up by its sandbox user, because its address may have been changed. */
async function disableSampleSupplier(transaction: Transaction, sandboxUserId = ''): Promise<string[]> {
  const { tx } = transaction;
  const [sandboxUser] = await tx.select().from(sandboxUsers).where(eq(sandboxUsers.userId, sandboxUserId));
  const id = sandboxUser?.accountId ?? (await accountByEmail(tx, SAMPLE_EMAILS.supplier))?.supplier.id;
  const owners = id ? await setActiveWithoutMail(transaction, SERVE_ACTOR, id, false) : undefined;
  return owners?.map(({ email }) => email) ?? [];
}

/** Returns the number of countries that had a sample value. Values that an administrator entered are kept. */
async function clearSampleContacts(transaction: Transaction): Promise<number> {
  let cleared = 0;
  for (const country of await listCountries(transaction.tx)) {
    const { code, name, offered, baseline, chapter8Required, nams, serviceTime, phone } = country;
    const samples = { ...sampleEndpoints(code), phone: phone?.startsWith(SAMPLE_PHONE_START) && phone };
    const fields = ['phone', 'iqeEndpoint', 'productionEndpoint'] as const;
    if (!fields.some((field) => country[field] && country[field] === samples[field])) continue;
    const kept = fields.flatMap((field) =>
      country[field] && country[field] !== samples[field] ? [[field, country[field]]] : [],
    );
    await saveCountry(transaction, SERVE_ACTOR, code, {
      ...{ name, offered, baseline, chapter8Required, nams, serviceTime: serviceTime ?? undefined },
      ...Object.fromEntries(kept),
    });
    cleared += 1;
  }
  return cleared;
}

/**
 * Prepares the database for production at each start of `serve`.
 * It deletes nothing, and returns a sentence for each change.
 */
export async function disableSamples({ exclusively, keys, transact }: Platform): Promise<string[]> {
  return exclusively('demo', async () => {
    const signIns = await keys.find<StaffSignIns>(SAMPLE_PASSWORDS);
    const samples = await keys.find<DemoSecrets>(SAMPLES);
    return transact(async (transaction) => {
      await markUsedByServe(transaction);
      if (!signIns) return [];
      const accounts = [
        ...(await disableSampleStaff(transaction, signIns)),
        ...(await disableSampleSupplier(transaction, samples?.sandbox.userId)),
      ];
      const texts = await withdrawLegalTexts(transaction, SERVE_ACTOR, hasSampleValues);
      const countries = await clearSampleContacts(transaction);
      const hasSampleSupportAddress = (await readSetting(transaction.tx, 'support'))?.email === SUPPORT_EMAIL;
      if (hasSampleSupportAddress) await clearSetting(transaction, SERVE_ACTOR, 'support');
      return [
        accounts.length > 0 && `The demo’s sample accounts are now disabled: ${accounts.join(', ')}.`,
        texts.length > 0 &&
          `The demo’s sample legal texts are now withdrawn: ${texts.map((kind) => LEGAL_TEXT_LABELS[kind]).join(', ')}.`,
        countries > 0 && `The demo’s sample phone numbers and endpoints of ${countries} countries are now cleared.`,
        hasSampleSupportAddress && 'The demo’s sample support address is now cleared.',
      ].filter((sentence) => sentence !== false);
    });
  });
}
