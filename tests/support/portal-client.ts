// Calls the portal as an outside program would: over plain HTTP, and with no code of the product.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { soapClient } from './soap-client.ts';

export const PASSWORD = 'Tulip-Harbour-71';

export function registrationForm(changes = {}) {
  const id = randomUUID().slice(0, 8);
  return {
    salutation: 'ms',
    firstName: 'Ada',
    lastName: 'Sample',
    email: `ada@${id}.example`,
    password: PASSWORD,
    companyName: `Sample Company ${id}`,
    address: { street: '1 Sample Street', zip: '1000', city: 'Brussels', country: 'be' },
    phone: '+32 2 555 01 23',
    organizationForm: 'COMMERCIAL_SOFTWARE_SUPPLIER',
    software: [product('be')],
    activityAreas: ['PHARMACY'],
    concentrator: false,
    activateNewsletter: false,
    termsAccepted: true,
    ...changes,
  };
}

export const product = (country) => ({ productName: 'Till', version: '1.0', supplier: 'Sample Company', country });

export function contactForm(changes) {
  const person = { firstName: 'Ada', lastName: 'Sample', email: 'ada@guest.example', country: 'be' };
  return {
    ...person,
    reason: 'Other',
    environment: 'sandbox',
    application: 'Till',
    priority: 'low',
    description: 'A question.',
    ...changes,
  };
}

export async function eventually(look, what) {
  for (let attempt = 0; attempt < 1500; attempt += 1) {
    const found = await look();
    if (found) return found;
    await sleep(Math.min(5 + attempt * 5, 40));
  }
  throw new Error(`Timed out while waiting for ${what}.`);
}

export const linkIn = (mail) => new URL(mail.text.match(/^https?:\S+$/m)[0]);
export const factIn = (mail, label) => mail.text.match(new RegExp(`^${label}: (.+)$`, 'm'))[1];

/** `readInbox(address)` can replace the download of the whole inbox. It returns the newest mail first. */
export function portalClient(url, demo, readInbox) {
  async function call(method, path, { token, body, q, query, headers } = {}) {
    const search = new URLSearchParams({
      ...query,
      ...(q && { q: Buffer.from(JSON.stringify(q)).toString('base64') }),
    });
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(`${url}/api${path}${search.size ? `?${search}` : ''}`, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const json = response.headers.get('content-type')?.includes('json') ? JSON.parse(bytes.toString()) : undefined;
    return { status: response.status, headers: response.headers, body: json, bytes };
  }

  /** `call` returns any answer. The other methods return the body, and throw unless the call succeeded. */
  function as(token) {
    const expectSuccess = (method) => async (path, options) => {
      const { status, body, bytes } = await call(method, path, { token, ...options });
      if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${bytes}`);
      return body ?? bytes;
    };
    return {
      token,
      call: (method, path, options) => call(method, path, { token, ...options }),
      get: (path, q, query) => expectSuccess('GET')(path, { q, query }),
      post: (path, body) => expectSuccess('POST')(path, { body }),
      put: (path, body) => expectSuccess('PUT')(path, { body }),
      patch: (path, body) => expectSuccess('PATCH')(path, { body }),
      delete: (path) => expectSuccess('DELETE')(path),
      /** Creates a further sandbox user, and returns its SOAP client. */
      async addSandboxUser(body = { name: 'A location' }) {
        const user = await expectSuccess('POST')('/sandbox/users', { body });
        return soapClient({ ...user, cert: user.certificatePem, key: user.keyPem, ca: user.caPem });
      },
    };
  }

  const guest = as(undefined);
  const inbox = readInbox ?? (() => as(demo.inboxKey).get('/demo/mail'));
  const mails = async (to, subject) => (await inbox(to)).filter((mail) => mail.to === to && subject.test(mail.subject));
  /** Waits until `count` such mails have arrived, and returns the last of them. */
  const mail = (to, subject, count = 1) =>
    eventually(async () => (await mails(to, subject)).at(-count), `mail ${subject} to ${to}`);

  async function staff(who = 'admin') {
    return as((await guest.post('/console/auth/login', typeof who === 'string' ? demo[who] : who)).token);
  }

  async function confirm(email) {
    const { searchParams } = linkIn(await mail(email, /Confirm your e-mail/));
    await guest.get('/user/confirm', { email: searchParams.get('e'), token: searchParams.get('t') });
  }

  async function waiting(email, country = 'be', signedIn) {
    const admin = signedIn ?? (await staff());
    const find = async () =>
      (await admin.get('/console/registrations', { status: 'PENDING_APPROVAL', search: email, country })).docs[0];
    return eventually(find, `the registration of ${email} for ${country}`);
  }

  async function decide(email, decision, country) {
    const admin = await staff();
    await admin.post(`/console/registrations/${(await waiting(email, country, admin)).id}/decision`, decision);
  }

  async function applicant(changes) {
    const form = registrationForm(changes);
    await guest.post('/user/register', form);
    await confirm(form.email);
    return form;
  }

  async function signIn({ email, password }) {
    const session = await guest.post('/user/auth/login', { email, password });
    const caller = as(session.token);
    async function createSet(changes) {
      const set = await caller.post('/std-test-package/create', {
        testCaseName: 'A set',
        productName: 'Till',
        productVersion: '1.0',
        ...changes,
      });
      const { packs } = await caller.get(`/std-test-package/download/${set.id}`, undefined, { format: 'json' });
      const of = (scenario) => packs.filter((pack) => pack.scenario === scenario);
      return { ...set, packs, of, active: of('ACTIVE') };
    }
    return {
      ...caller,
      ...session,
      personId: session.id,
      password,
      createSet,
      log: async (q) => (await caller.get('/sandbox/transactions', { limit: 100, ...q })).docs,
    };
  }

  async function supplier(changes) {
    const form = await applicant(changes);
    for (const country of new Set(form.software.map((entry) => entry.country)))
      await decide(form.email, { status: 'ACCEPTED' }, country);
    return signIn(form);
  }

  /** Invites a new address, and returns it with the token of its link. */
  async function invitation(owner, role = 'DEVELOPER', email = `${randomUUID().slice(0, 8)}@team.example`) {
    const earlier = (await mails(email, /invited/)).length;
    const { id } = await owner.post('/user/team/invitations', { email, role });
    return { id, email, token: linkIn(await mail(email, /invited/, earlier + 1)).searchParams.get('t') };
  }

  /** A new person in the owner's company, who is signed in. `personId` is the id in the team's list. */
  async function colleague(owner, role, name = {}) {
    const { email, token } = await invitation(owner, role);
    await guest.post('/user/team/accept', {
      token,
      firstName: 'Bo',
      lastName: 'Colleague',
      password: PASSWORD,
      ...name,
    });
    const person = await signIn({ email, password: PASSWORD });
    return { ...person, soap: owner.soap };
  }

  async function fetchCertificate(login) {
    const bundle = await guest.post('/pki/certificate', login);
    return soapClient({
      url: demo.sandbox.url,
      ...login,
      cert: bundle.certificatePem,
      key: bundle.keyPem,
      ca: bundle.caPem,
    });
  }

  /** A supplier whose software can call the sandbox. */
  async function connectedSupplier(changes) {
    const account = await supplier(changes);
    await account.post('/user/sandbox/request-username', { sandbox: '1' });
    const credentials = await mail(account.email, /sandbox credentials/);
    const tan = factIn(await mail(account.email, /TAN/), 'TAN');
    return {
      ...account,
      soap: await fetchCertificate({
        userId: factIn(credentials, 'User ID'),
        password: factIn(credentials, 'Initial password'),
        tan,
      }),
    };
  }

  return {
    url,
    demo,
    call,
    as,
    guest,
    mails,
    mail,
    staff,
    confirm,
    waiting,
    decide,
    applicant,
    signIn,
    supplier,
    invitation,
    colleague,
    fetchCertificate,
    connectedSupplier,
  };
}
