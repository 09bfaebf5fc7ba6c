// Calls the portal's API. This belongs to the test: your own software needs none of it.

function portalAt(url, token) {
  return async (method, path, body) => {
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    }).catch((error) => {
      throw new Error(`${url} could not be reached: ${error.cause?.code ?? error.message}.`);
    });
    const { ok, status } = response;
    const answer = await response.json().catch(() => ({}));
    if (ok) return answer;
    throw Object.assign(new Error(`The portal answered ${status}: ${[answer.message].flat().join(' ')}`), { status });
  };
}

/** Only the demo's demo.json has a supplier's sign-in. */
export const isDemo = (settings) => Boolean(settings.supplier?.password);

export const canCallPortal = (settings) =>
  Boolean(settings.portalUrl && (isDemo(settings) || process.env.NMVS_PORTAL_TOKEN?.trim()));

export async function withPortal(settings, work) {
  const { portalUrl, supplier } = settings;
  if (!isDemo(settings)) return work(portalAt(portalUrl, process.env.NMVS_PORTAL_TOKEN.trim()));
  const { token } = await portalAt(portalUrl)('POST', '/user/auth/login', supplier);
  const portal = portalAt(portalUrl, token);
  return work(portal).finally(() => portal('POST', '/user/auth/logout'));
}

/**
 * The demo writes its user's first password and certificate into demo.json at every start, so they must never change.
 * The CREDENTIALS check therefore gets a user of its own, which is deleted afterwards.
 */
export async function withTemporaryUser(portal, packageId, work) {
  const created = await portal('POST', '/sandbox/users', { name: 'Example client', ttlMinutes: 10 });
  const login = { ...created, ca: created.caPem, cert: created.certificatePem, key: created.keyPem };
  try {
    await portal('POST', '/baseline/package/start-credentials', { packageId, userId: login.userId });
    await work({ login, save: (changes) => Object.assign(login, changes) });
  } finally {
    await portal('DELETE', `/sandbox/users/${login.userId}`);
  }
}

export async function passedChecks(portal, packageId) {
  const q = Buffer.from(JSON.stringify({ packageId })).toString('base64url');
  const { grading } = await portal('GET', `/baseline/package/grading?q=${q}`);
  return grading.checks.filter(({ verdict }) => verdict === 'PASSED').map(({ check }) => check);
}
