import { eventually, factIn, linkIn, registrationForm } from '../../tests/support/portal-client.ts';
import type { Product, Supplier } from './product.ts';

export interface SupplierWithPacks {
  supplier: Supplier;
  packs: { serialNumber: string }[];
}

const CONCURRENCY = 4;

async function mapConcurrently<Item, Result>(
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  async function runWorker(): Promise<void> {
    for (const [index, item] of waiting) results[index] = await work(item, index);
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, runWorker));
  return results;
}

/** Does each step for all suppliers together, because every read of the demo's inbox fetches all of its mails. */
export async function signUp(product: Product, count: number, packCount?: number): Promise<SupplierWithPacks[]> {
  const { guest } = product;
  const forms = Array.from({ length: count }, () => registrationForm());
  const mailsToAll = (subject: RegExp) =>
    eventually(async () => {
      const inbox = await guest.get('/demo/mail');
      const mails = forms.map(({ email }) => inbox.find((mail) => mail.to === email && subject.test(mail.subject)));
      return mails.every(Boolean) && mails;
    }, `the mails ${subject}`);

  await mapConcurrently(forms, (form) => guest.post('/user/register', form));
  await mapConcurrently(await mailsToAll(/Confirm your e-mail/), (mail) => {
    const { searchParams } = linkIn(mail);
    return guest.get('/user/confirm', { email: searchParams.get('e'), token: searchParams.get('t') });
  });
  const admin = await product.staff();
  const accounts = await mapConcurrently(forms, async (form) => {
    const pending = { status: 'PENDING_APPROVAL', search: form.email };
    const { id } = await eventually(
      async () => (await admin.get('/console/registrations', pending)).docs[0],
      form.email,
    );
    await admin.post(`/console/registrations/${id}/decision`, { status: 'ACCEPTED' });
    const account = await product.signIn(form);
    await account.post('/user/sandbox/request-username', { sandbox: '1' });
    return account;
  });
  const [credentials, tans] = [await mailsToAll(/sandbox credentials/), await mailsToAll(/TAN/)];
  return mapConcurrently(accounts, async (account, index) => {
    const soap = await product.fetchCertificate({
      userId: factIn(credentials[index], 'User ID'),
      password: factIn(credentials[index], 'Initial password'),
      tan: factIn(tans[index], 'TAN'),
    });
    return { supplier: { ...account, soap }, packs: (await account.createSet({ packCount })).active };
  });
}
