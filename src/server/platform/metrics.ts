import { once } from 'node:events';
import { createServer } from 'node:http';
import { count, sql } from 'drizzle-orm';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Db } from './database/database.ts';
import type { DatabaseHealth } from './database/health.ts';
import { gracefulCloser } from './network/graceful-close.ts';
import { explainListenFailure } from './network/listen.ts';
import type { Config } from './settings/config.ts';
import { jobs } from './tables.ts';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10, 30];
const JOB_STATES = ['waiting', 'retrying', 'failed'] as const;

/** No label names a supplier, or holds anything that a caller wrote. */
export class Metrics {
  readonly #registry = new Registry();
  readonly portalRequests = new Histogram({
    name: 'nmvs_portal_request_seconds',
    help: 'Requests to portal and console',
    labelNames: ['method', 'route', 'status'] as const,
    buckets: SECONDS,
    registers: [this.#registry],
  });
  readonly sandboxCalls = new Histogram({
    name: 'nmvs_sandbox_call_seconds',
    help: 'Calls to the sandbox, by how they ended',
    labelNames: ['service', 'end'] as const,
    buckets: SECONDS,
    registers: [this.#registry],
  });
  readonly #databaseUp = new Gauge({
    name: 'nmvs_database_up',
    help: '1 if the database answers and can write',
    registers: [this.#registry],
  });
  readonly #jobs = new Gauge({
    name: 'nmvs_jobs',
    help: 'Jobs of all instances',
    labelNames: ['state'] as const,
    registers: [this.#registry],
  });

  constructor(
    private readonly db: Db,
    private readonly health: DatabaseHealth,
  ) {}

  /** Listens on a separate port, so that a proxy in front of the portal cannot publish it by accident. Gives the function that stops it. */
  async serve({ host, port }: NonNullable<Config['metrics']>): Promise<() => Promise<void>> {
    collectDefaultMetrics({ register: this.#registry });
    const server = createServer((request, response) => {
      if (request.url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end('Ask for /metrics.\n');
      this.#read().then(
        (text) => response.writeHead(200, { 'content-type': this.#registry.contentType }).end(text),
        () => response.writeHead(503).end('The metrics could not be read.\n'),
      );
    });
    const close = gracefulCloser(server, () => new Promise((resolve) => server.close(resolve)));
    await once(server.listen(port, host), 'listening').catch((error) =>
      explainListenFailure(error, 'METRICS_PORT', host, port),
    );
    return close;
  }

  async #read(): Promise<string> {
    const isUp = (await this.health.problem()) === undefined;
    this.#databaseUp.set(Number(isUp));
    if (isUp) await this.#countJobs();
    else this.#jobs.reset();
    return this.#registry.metrics();
  }

  async #countJobs(): Promise<void> {
    const state = sql<string>`case when ${jobs.failedAt} is not null then 'failed' when ${jobs.attempts} > 0 then 'retrying'
      when ${jobs.recurringKey} is null then 'waiting' end`;
    const rows = await this.db.select({ state, jobs: count() }).from(jobs).groupBy(state);
    for (const state of JOB_STATES) this.#jobs.set({ state }, rows.find((row) => row.state === state)?.jobs ?? 0);
  }
}
