import { routes } from './route.ts';

/** The routes that a page calls before anyone has signed in. Their schemas are added elsewhere, so that it needs no zod. */
export const EVERY_PAGE = routes({
  readiness: {
    method: 'GET',
    path: '/health/readiness',
    summary: 'Portal, sandbox and database accept calls',
    access: 'public',
  },
  about: {
    method: 'GET',
    path: '/portal-setting/site',
    summary: 'The facts about this installation that the pages need',
    access: 'public',
    topic: 'site',
  },
  countries: {
    method: 'GET',
    path: '/countries',
    summary: 'The offered countries, with their support phone numbers',
    access: 'public',
    topic: 'site',
  },
  maintenance: {
    method: 'GET',
    path: '/portal-setting/maintenance',
    summary: 'Whether maintenance is in progress',
    access: 'public',
    topic: 'site',
  },
  due: {
    method: 'GET',
    path: '/portal-setting/maintenance/due',
    summary: 'Maintenance that is scheduled',
    access: 'public',
    topic: 'site',
  },
});
